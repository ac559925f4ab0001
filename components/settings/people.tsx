import { Fingerprint, KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { MotionDialog } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Hash } from "@/components/ui/hash";
import { Section } from "@/components/ui/layout";
import { Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { KIND_TITLES } from "@/components/ui/wording";
import type { PersonView } from "@/lib/client/views/people";
import { AddKeyElsewhere, AddKeyHere } from "./add-key";
import { GroupsField, groupsFrom } from "./groups-field";

const LAPSES = {
  refused: "the provider refused them",
  silent: "no word from the provider",
  changed: "their groups changed",
};

export function People(): ReactNode {
  const actions = (
    <div className="flex flex-wrap gap-2">
      <AddKeyHere />
      <AddKeyElsewhere />
    </div>
  );
  return (
    <Section
      title="People and their keys"
      lead="The server holds public keys only. Keep two of your own, in case one is lost."
      actions={actions}
    >
      <Loaded query={useAnswer("listPeople")}>
        {({ people }) => (
          <ul className="card divide-y">
            {people.map((person) => (
              <Person key={person.id} person={person} />
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

function Person({ person }: { person: PersonView }): ReactNode {
  const me = useMe();
  const { id, name, kind, removed, keys } = person;
  return (
    <li className="px-4 py-3">
      <div className="flex min-h-7 flex-wrap items-center gap-2">
        <AgentText className="min-w-0 font-medium" text={name} />
        <Badge>{KIND_TITLES[kind]}</Badge>
        {person.groups.length > 0 && (
          <AgentText className="min-w-0 text-sm text-muted" text={`in ${person.groups.join(", ")}`} />
        )}
        {id === me.id && <Badge>You</Badge>}
        {person.sso && <Badge>Single sign-on</Badge>}
        {removed && <Badge tone="stop">Removed</Badge>}
        {!removed && person.lapsed && <Badge tone="wait">Lapsed: {LAPSES[person.lapsed]}</Badge>}
        <span className="-mr-2 ml-auto flex gap-2 empty:hidden">
          {!removed && !person.sso && me.may("govern") && (
            <MotionDialog
              trigger={
                <Button look="quiet" size="small">
                  Groups…
                </Button>
              }
              title="Change their groups"
              lead={<AgentText text={`What ${name} may see and clear changes at once.`} />}
              submit="Sign the change"
              draft={(field) => ({ type: "set-groups", person: id, groups: groupsFrom(field("groups")) })}
            >
              <GroupsField groups={person.groups} />
            </MotionDialog>
          )}
          {!removed && id !== me.id && me.may("govern") && (
            <MotionDialog
              trigger={
                <Button look="quiet" size="small">
                  Remove…
                </Button>
              }
              title="Remove this person"
              lead={
                <AgentText
                  text={`${name} will no longer be able to sign in or sign, and their own agents stop. Their past signatures stay in the ledger.`}
                />
              }
              submit="Sign the removal"
              look="stop"
              draft={() => ({ type: "remove-person", person: id })}
            />
          )}
        </span>
      </div>
      {!removed && (
        <ul className="mt-1 max-sm:space-y-2">
          {keys.map((key) => (
            <Key key={key.id} person={person} held={key} />
          ))}
        </ul>
      )}
    </li>
  );
}

function Key({ person, held }: { person: PersonView; held: PersonView["keys"][number] }): ReactNode {
  const me = useMe();
  const Icon = held.kind === "passkey" ? Fingerprint : KeyRound;
  // Locking oneself out is never what was meant; someone else's last key may well be the one that was stolen.
  const hasAnother = person.keys.some(({ id, revoked }) => !revoked && id !== held.id);
  const mayRevoke = !held.revoked && (person.id === me.id ? hasAnother : me.may("govern"));
  return (
    <li className="flex min-h-7 flex-wrap items-center gap-x-4 text-sm text-muted">
      <span className="flex min-w-0 items-center gap-2 max-sm:w-full sm:flex-1">
        <Icon role="img" aria-label={held.kind === "passkey" ? "Passkey" : "Ed25519 key"} />
        <AgentText className="min-w-0 text-ink" text={held.label} />
        {held.id === me.key && <span>signed in here</span>}
        {held.revoked && <Badge tone="stop">Revoked</Badge>}
      </span>
      <Hash value={held.fingerprint} label="fingerprint" />
      <span className="text-right sm:w-20">
        <Ago time={held.time} />
      </span>
      <span className="-mr-2 ml-auto flex justify-end sm:w-18">
        {mayRevoke && (
          <MotionDialog
            trigger={
              <Button look="quiet" size="small">
                Revoke…
              </Button>
            }
            title="Revoke this key"
            lead={
              <AgentText
                text={`“${held.label}” of ${person.name} will never sign again.${held.id === me.key ? " You signed in with it, so you will be signed out." : ""}`}
              />
            }
            submit="Sign the revocation"
            look="stop"
            draft={() => ({ type: "revoke-key", key: held.id })}
          />
        )}
      </span>
    </li>
  );
}
