import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import type { Shelf } from "@/lib/lab/setting";
import { packNameIn, type Draft } from "./drafts";

const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "medium" });

export function OpenMenu({ draft, inForce, shipped }: { draft: Draft; inForce: Shelf; shipped: Shelf }): ReactNode {
  const from = (shelf: Shelf, how: string): { label: string; open: () => void }[] =>
    Object.entries(shelf).map(([name, text]) => ({ label: `${name}, ${how}`, open: () => draft.open(text) }));
  const groups = {
    "In force": from(inForce, "in force"),
    Shipped: from(shipped, "as shipped"),
    "Your drafts": draft.others.map((kept) => ({
      label: `${packNameIn(kept.text) ?? "Unnamed"}, ${WHEN.format(new Date(kept.time))}`,
      open: () => draft.restore(kept),
    })),
  };
  const all = Object.values(groups).flat();
  return (
    <select
      aria-label="Open a pack"
      value=""
      className={`${buttonClass()} w-36 max-sm:text-[1rem]`}
      onChange={({ target }) => all[Number(target.value)]?.open()}
    >
      <option value="" disabled>
        Open a pack…
      </option>
      {Object.entries(groups).map(
        ([title, options]) =>
          options.length > 0 && (
            <optgroup key={title} label={title}>
              {options.map((option, index) => (
                <option key={index} value={all.indexOf(option)}>
                  {option.label}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </select>
  );
}
