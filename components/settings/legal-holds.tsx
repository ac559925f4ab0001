import { useState, type ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAnswer } from "@/components/api/queries";
import { MotionDialog } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { ReasonField, SelectField, TextField, type Fields } from "@/components/ui/field";
import { runHref } from "@/components/ui/hrefs";
import { Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { names, visible } from "@/lib/base/text";
import { DAY_MS, shifted } from "@/lib/base/time";
import { scopeOfCase } from "@/lib/client/retention";
import type { LegalHoldView } from "@/lib/client/routes/retention";
import { move } from "@/lib/client/signing";
import type { LegalHoldScope } from "@/lib/schema/retention";

type Kind = LegalHoldScope["kind"];

const KINDS: Record<Kind, string> = {
  case: "A case, with its run",
  run: "A run",
  person: "A person's agents",
  period: "A period",
  all: "Everything",
};
const KEPT = "This is part of what you sign, and is never erased.";

export function LegalHolds(): ReactNode {
  if (!useMe().may("preserve")) return null;
  return (
    <Section
      title="Legal holds"
      lead="Nothing under a legal hold can be erased, by the policy or by hand."
      actions={<Place />}
    >
      <Standing />
    </Section>
  );
}

function Standing(): ReactNode {
  return (
    <Loaded query={useAnswer("listLegalHolds")}>
      {({ holds }) => (
        <ul className="card divide-y">
          {holds.length === 0 && <li className="px-4 py-3 text-sm text-muted">No legal hold stands.</li>}
          {holds.map((hold) => (
            <Row key={hold.id} hold={hold} />
          ))}
        </ul>
      )}
    </Loaded>
  );
}

function Row({ hold: { id, scope, keeps, by, time, reason } }: { hold: LegalHoldView }): ReactNode {
  const me = useMe();
  return (
    <li className="flex flex-wrap items-center gap-3 px-4 py-3">
      <div className="min-w-0 flex-1 basis-56">
        <p className="font-medium wrap-anywhere">
          {"run" in scope ? (
            <>
              Keeps{" "}
              <Link className="link" href={scope.kind === "case" ? `/cases/${scope.case}` : runHref(scope.run)}>
                {keeps}
              </Link>
            </>
          ) : (
            <AgentText text={`Keeps ${keeps}`} />
          )}
        </p>
        <p className="text-sm text-muted">
          <AgentText text={`Signed by ${names(by)}`} /> <Ago time={time} /> ·{" "}
          <LongText text={reason} chars={300} lines={3} />
        </p>
      </div>
      {me.may("govern") && (
        <MotionDialog
          trigger={<Button>Release…</Button>}
          title="Release this legal hold"
          lead="It takes the governance quorum. Text that is past the retention policy is then erased at once."
          submit="Sign the release"
          look="stop"
          draft={(field) => ({ type: "release-legal-hold", hold: id, reason: field("reason") })}
        >
          <ReasonField hint={KEPT} />
        </MotionDialog>
      )}
    </li>
  );
}

async function scopeOf(kind: Kind, field: Fields): Promise<LegalHoldScope> {
  const id = field("id").split(/[?#]/)[0]?.split("/").findLast(Boolean) ?? "";
  switch (kind) {
    case "case":
      return scopeOfCase(client, id);
    case "run":
      return { kind, run: id };
    case "person":
      return { kind, person: id };
    case "period":
      return { kind, from: new Date(field("from")).toISOString(), to: shifted(field("to"), DAY_MS) };
    case "all":
      return { kind };
  }
}

function Place(): ReactNode {
  const { signatory } = useMe();
  const [kind, setKind] = useState<Kind>("case");
  const people = useAnswer("listPeople").data?.people ?? [];
  return (
    <FormDialog
      trigger={<Button>Place a legal hold…</Button>}
      title="Place a legal hold"
      lead="Your signature alone places it, at once. Only the governance quorum can release it."
      submit="Sign the legal hold"
      act={async (field) =>
        move(signatory, { type: "place-legal-hold", scope: await scopeOf(kind, field), reason: field("reason") })
      }
    >
      <SelectField label="Keep" value={kind} onChange={({ target }) => setKind(target.value as Kind)}>
        {Object.entries(KINDS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </SelectField>
      {(kind === "case" || kind === "run") && (
        <TextField key={kind} label={`The ${kind}'s id or address`} name="id" required />
      )}
      {kind === "person" && (
        <SelectField label="Person" name="id" required>
          {people.map(({ id, name, removed }) => (
            <option key={id} value={id}>
              {visible(name) + (removed ? " (removed)" : "")}
            </option>
          ))}
        </SelectField>
      )}
      {kind === "period" && (
        <>
          <TextField label="First day" name="from" type="date" required hint="Days are in UTC." />
          <TextField label="Last day" name="to" type="date" required />
        </>
      )}
      <ReasonField hint={KEPT} />
    </FormDialog>
  );
}
