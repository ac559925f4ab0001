import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { fieldsOf, SelectField, TextField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Failure } from "@/components/ui/states";
import { TITLES } from "@/components/chain/entry-title";
import { hrefOf, searchFor, type Filter } from "@/components/chain/view";

const TYPES = Object.entries(TITLES).sort(([, a], [, b]) => a.localeCompare(b));

export function EntrySearch({ filter, size }: { filter: Filter; size: number }): ReactNode {
  const router = useRouter();
  const [error, setError] = useState<unknown>();

  function search(form: HTMLFormElement): void {
    const fields = fieldsOf(form);
    try {
      router.push(hrefOf(searchFor(fields("text"), fields("type") || undefined, size)), { scroll: false });
      setError(undefined);
    } catch (error) {
      setError(error);
    }
  }

  return (
    <form
      role="search"
      aria-label="Entries"
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        search(event.currentTarget);
      }}
    >
      <div className="flex flex-wrap items-end gap-2">
        <div className="flex-1 basis-64">
          <TextField
            label="Find an entry"
            name="text"
            placeholder="Number, start of a hash, case_… or run_…"
            spellCheck={false}
            defaultValue={filter.case ?? filter.run ?? filter.hash}
          />
        </div>
        <div className="min-w-0 max-sm:flex-1 max-sm:basis-40">
          <SelectField
            label="Type"
            name="type"
            defaultValue={filter.type}
            onChange={({ target }) => target.form?.requestSubmit()}
          >
            <option value="">Any</option>
            {TYPES.map(([type, title]) => (
              <option key={type} value={type}>
                {title}
              </option>
            ))}
          </SelectField>
        </div>
        <Button type="submit" className="h-9!">
          <Search />
          Find
        </Button>
        {Object.keys(filter).length > 0 && (
          <Link href="/ledger" scroll={false} className={`${buttonClass("quiet")} h-9!`}>
            Clear
          </Link>
        )}
      </div>
      <Failure error={error} />
    </form>
  );
}
