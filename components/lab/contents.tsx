import { ArrowLeft, FileCode2, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import type { Demo } from "@/lib/lab/demo/demo";
import { hrefOf, visit, type Address } from "./address";

const ITEM =
  "flex items-center gap-2 rounded-md px-2 py-1.5 text-sm font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:bg-line/60 aria-[current]:text-ink";

const PACKS = "(packs)";

function Item({
  to,
  isCurrent,
  children,
}: {
  to: Partial<Address>;
  isCurrent: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <a
      href={hrefOf(to)}
      aria-current={isCurrent ? "page" : undefined}
      className={ITEM}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        if (!isCurrent) visit(to);
      }}
    >
      {children}
    </a>
  );
}

/** `current` is a demo's name, or undefined for one's own transcripts and the packs. */
export function Contents({
  demos,
  current,
  isPacks = false,
}: {
  demos: Demo[];
  current?: string;
  isPacks?: boolean;
}): ReactNode {
  return (
    <div className="flex shrink-0 gap-4 max-xl:flex-wrap max-xl:items-end xl:w-52 xl:flex-col">
      <div className="flex justify-between gap-3 max-xl:grow max-xl:items-end xl:pl-2">
        <div>
          <h1 className="text-xl font-semibold tracking-tight">Lab</h1>
          <p className="mt-0.5 text-sm whitespace-nowrap text-muted">What would the gate have done?</p>
        </div>
        <Link href="/" className={`${ITEM} xl:hidden`}>
          <ArrowLeft />
          Inbox
        </Link>
      </div>
      <nav aria-label="Lab" className="flex flex-col gap-0.5 max-xl:hidden">
        {demos.map(({ name, title }, index) => (
          <Item key={name} to={{ demo: name }} isCurrent={name === current}>
            <span className="w-4 shrink-0 self-start text-center font-normal tabular-nums">{index + 1}</span>
            {title}
          </Item>
        ))}
        <hr className="my-2" />
        <Item to={{ files: true }} isCurrent={current === undefined && !isPacks}>
          <Upload />
          What did my agents do?
        </Item>
        <Item to={{ packs: true }} isCurrent={isPacks}>
          <FileCode2 />
          Packs
        </Item>
        <Link href="/" className={ITEM}>
          <ArrowLeft />
          Back to the inbox
        </Link>
      </nav>
      <div className="w-full sm:w-80 xl:hidden">
        <SelectField
          label="Show"
          value={current ?? (isPacks ? PACKS : "")}
          onChange={({ target: { value } }) =>
            visit(value === PACKS ? { packs: true } : value ? { demo: value } : { files: true })
          }
        >
          {demos.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
          <option value="">What did my agents do?</option>
          <option value={PACKS}>Packs…</option>
        </SelectField>
      </div>
    </div>
  );
}
