import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CodeField, fieldsOf } from "@/components/ui/field";
import { Failure } from "@/components/ui/states";

type Props = { seq: number; draft: string; onSave: (draft: string) => void };

/** The end of an instruction's first number or, where it has none, its start. */
const INSTRUCTION = /("instruction": ")((?:[^"\\\d]|\\.)*\d+)?/;

export function Editor({ seq, draft, onSave }: Props): ReactNode {
  const [error, setError] = useState<unknown>();
  function save(text: string): void {
    try {
      onSave(text);
    } catch (error) {
      setError(error);
    }
  }
  const suggested = draft.replace(INSTRUCTION, (_, key: string, upToNumber?: string) =>
    upToNumber === undefined ? `${key}Ask nobody. ` : `${key}${upToNumber}0`,
  );
  return (
    <form
      className="card flex flex-col gap-3 p-4"
      onSubmit={(event) => {
        event.preventDefault();
        save(fieldsOf(event.currentTarget)("draft"));
      }}
    >
      <CodeField label={`Entry ${seq}`} name="draft" rows={11} defaultValue={draft} />
      <Failure error={error} />
      <div className="flex flex-wrap justify-end gap-2">
        {suggested !== draft && <Button onClick={() => save(suggested)}>Alter the instruction for me</Button>}
        <Button type="submit">Save the edit</Button>
      </div>
    </form>
  );
}
