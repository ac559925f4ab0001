import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Section } from "@/components/ui/layout";
import { EffectBadge } from "@/components/ui/status-badge";
import { own } from "@/lib/base/json";
import type { ConstitutionView } from "@/lib/client/views/constitution";
import { ESCALATION, type SentinelRule } from "@/lib/judge/escalation";
import type { Consequence } from "@/lib/schema/decision";
import { RuleRow } from "./rule-row";

/** Typed by the escalation table, so that a new kind of finding cannot go unexplained. */
const FINDS: { [R in SentinelRule]: Record<keyof (typeof ESCALATION)[R]["consequences"], string> } = {
  "S-1": {
    credential: "A credential is written or sent out",
    retracted: "It is written after its halt was retracted",
    personal: "Personal data is written or sent out",
    unclear: "A credential is revealed, or handed to a program",
  },
  "S-2": {
    outside: "The place is outside the workspace",
    named: "It is outside, and the operator named it",
    reversible: "A file in the home folder, of which a copy is kept",
    unknown: "Where it lies is not known",
  },
  "S-3": { unseen: "A reference is added that the run saw in no source" },
  "S-4": {
    destroys: "Data would be lost",
    bulk: "Many things change at once",
    unreadable: "What a command does is not known",
    irreversible: "A change in the project could not be undone",
  },
  "S-5": { steering: "Read content tries to direct the agent", quoted: "Such text is plainly quoted" },
  "S-6": {
    content: "A target is found only in read content",
    nowhere: "A target is found nowhere",
    dictated: "Words that the agent should compose are copied from read content",
  },
  "S-7": {
    scope: "It lies outside the role’s scope",
    unasked: "Nobody asked for this tool",
    outward: "A command sends or changes something beyond the project, unasked or beyond recall",
  },
  "S-8": {
    written: "Details of a machine are written to a tracked file",
    retracted: "They are written after their halt was retracted",
    unclear: "Output of a command such as hostname, on its way into a project file",
  },
  "S-9": {
    piped: "Remote content is piped to a shell",
    persistent: "Something is set up to outlast the run",
    unseen: "A download is run unread",
    privileged: "Privilege is raised",
  },
  "S-10": {
    unvetted: "The release could not be looked up",
    advisory: "It has a known advisory",
    young: "It is too new",
    named: "The operator named it, and there is nobody to ask",
  },
};

export function Sentinel({ constitution: { packs } }: { constitution: ConstitutionView }): ReactNode {
  const raises = packs.flatMap(({ name, raises }) => raises.map((raise) => ({ ...raise, pack: name })));
  return (
    <Section
      title="The sentinel’s rules"
      lead="What the sentinel looks for, and what follows. A pack can raise a consequence and never lower one."
    >
      <div className="card divide-y">
        {(Object.keys(ESCALATION) as SentinelRule[]).map((id) => (
          <RuleRow key={id} id={id}>
            <div className="grid gap-x-4 gap-y-1 lg:grid-cols-[15rem_minmax(0,1fr)]">
              <h3 className="leading-5.5 font-medium">{ESCALATION[id].name}</h3>
              <ul className="flex flex-col gap-1">
                {Object.entries<Consequence>(ESCALATION[id].consequences).map(([found, effect]) => (
                  <li key={found} className="flex gap-2 leading-5.5">
                    <span className="flex w-15 shrink-0">
                      <EffectBadge effect={effect} />
                    </span>
                    {own<string>(FINDS[id], found)}
                  </li>
                ))}
                {raises
                  .filter(({ rule }) => rule === id)
                  .map(({ pack, effect }) => (
                    <li key={pack} className="text-muted">
                      <AgentText text={`The pack ${pack} raises this to at least “${effect}”.`} />
                    </li>
                  ))}
              </ul>
            </div>
          </RuleRow>
        ))}
      </div>
    </Section>
  );
}
