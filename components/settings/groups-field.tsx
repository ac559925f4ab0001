import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { TextField } from "@/components/ui/field";
import { Refusal } from "@/lib/base/errors";
import { clip } from "@/lib/base/text";
import { groupSchema } from "@/lib/schema/routing";

export function groupsFrom(typed: string): string[] {
  const groups = [
    ...new Set(
      typed
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    ),
  ];
  const wrong = groups.find((group) => !groupSchema.safeParse(group).success);
  if (wrong === undefined) return groups;
  throw new Refusal("bad_request", `"${wrong}" is no group's name. Use letters, digits, dots, dashes and underscores.`);
}

/** Read it with `groupsFrom(field("groups"))`. */
export function GroupsField({ groups = [] }: { groups?: string[] }): ReactNode {
  const people = useAnswer("listPeople").data?.people ?? [];
  const known = [...new Set(people.flatMap((person) => (person.removed ? [] : person.groups)))].sort();
  const inUse = known.length > 0 ? ` In use: ${clip(known.join(", "), 200)}.` : "";
  return (
    <TextField
      label="Groups"
      name="groups"
      defaultValue={groups.join(", ")}
      autoCapitalize="none"
      spellCheck={false}
      placeholder="platform, finance"
      hint={`An approver in groups looks after those teams, and one in none after the whole company.${inUse}`}
    />
  );
}
