import { useId, useState, type ComponentProps, type ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/field";
import { visible } from "@/lib/base/text";
import { MAX_SEARCH_CHARS, type FilterName } from "@/lib/client/routes/search-filter";
import { changeSearch, FILTER_LABELS, type Change } from "./address";

type Props = { name: FilterName; given: Change };

/** What is typed applies on Enter or on leaving the field, and gives way when the address changes. */
function useDraft(value: string, apply: (draft: string) => void): ComponentProps<"input"> {
  const [state, setState] = useState({ over: value, draft: value });
  if (state.over !== value) setState({ over: value, draft: value });
  const commit = (): void => {
    if (state.draft !== value) apply(state.draft);
  };
  return {
    value: state.draft,
    onChange: ({ target }) => setState({ over: value, draft: target.value }),
    onBlur: commit,
    onKeyDown: ({ key }) => {
      if (key === "Enter") commit();
    },
  };
}

export function Typed(props: Props & { known?: { name: string }[]; placeholder?: string }): ReactNode {
  const { name, given, known, placeholder = "Any" } = props;
  const list = useId();
  const draft = useDraft(given[name] ?? "", (text) => changeSearch({ [name]: text.trim() }));
  return (
    <div>
      <TextField
        label={FILTER_LABELS[name]}
        {...{ ...draft, placeholder, list: known && list, maxLength: MAX_SEARCH_CHARS }}
        autoCapitalize="none"
        spellCheck={false}
        enterKeyHint="search"
      />
      <datalist id={list}>
        {[...new Set(known?.map((each) => each.name))].sort().map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
    </div>
  );
}

/** A day, and a time that may be left out. One field for both would have no value until both were typed. */
export function Instant({ name, given }: Props): ReactNode {
  const at = Date.parse(given[name] ?? "");
  const [day = "", time = ""] = Number.isNaN(at) ? [] : new Date(at).toISOString().slice(0, 19).split("T");
  const apply = (day: string, time: string): void =>
    changeSearch({ [name]: day && new Date(`${day}T${time || "00:00"}Z`).toISOString() });
  const dayDraft = useDraft(day, (typed) => apply(typed, time));
  const timeDraft = useDraft(time, (typed) => apply(day, typed));
  return (
    <div className="grid grid-cols-2 items-end gap-1.5 max-sm:col-span-2 lg:col-span-2">
      <TextField label={FILTER_LABELS[name]} type="date" max="9999-12-31" {...dayDraft} />
      <TextField
        label={<span className="sr-only">{name === "from" ? "Start time" : "End time"}</span>}
        type="time"
        step={1}
        disabled={!dayDraft.value}
        {...timeDraft}
      />
    </div>
  );
}

export function Picked({ name, given, options }: Props & { options: [value: string, label: string][] }): ReactNode {
  const value = given[name] ?? "";
  return (
    <SelectField
      label={FILTER_LABELS[name]}
      value={value}
      onChange={({ target }) => changeSearch({ [name]: target.value })}
    >
      <option value="">Any</option>
      {value && !options.some(([each]) => each === value) && <option value={value}>{visible(value)}</option>}
      {options.map(([each, label]) => (
        <option key={each} value={each}>
          {label}
        </option>
      ))}
    </SelectField>
  );
}
