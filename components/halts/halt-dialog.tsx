import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { FormDialog, type Opener } from "@/components/ui/dialog";
import { Choice, Choices, ReasonField } from "@/components/ui/field";
import { describeScope, type HaltScope } from "@/lib/schema/halt";

type Props = Opener & { title: string; scopes: [HaltScope, ...HaltScope[]] };

export function StopEverything(opener: Opener): ReactNode {
  return <HaltDialog {...opener} title="Stop everything" scopes={[{ kind: "all" }]} />;
}

export function HaltDialog({ title, scopes: all, ...opener }: Props): ReactNode {
  const me = useMe();
  const scopes = all.filter(({ kind }) => me.haltsAll || kind === "run" || kind === "agent");
  return (
    <FormDialog
      {...opener}
      title={title}
      lead="A halt takes effect at once. It voids open holds and unspent capabilities, and stands until a security officer or an owner signs a retraction. You can retract one over your own agent yourself."
      submit="Halt now"
      look="stop"
      act={(field) => {
        const scope = scopes.find(({ kind }) => kind === field("scope")) ?? all[0];
        return client.call("halt", { body: { scope, reason: field("reason") } });
      }}
    >
      {scopes.length > 1 && (
        <Choices legend="What to stop">
          {scopes.map((scope, index) => (
            <Choice
              key={scope.kind}
              type="radio"
              name="scope"
              value={scope.kind}
              defaultChecked={index === 0}
              label={<AgentText text={describeScope(scope)} className="block first-letter:uppercase" />}
            />
          ))}
        </Choices>
      )}
      <ReasonField hint="Recorded in the ledger, for whoever decides on the retraction." />
    </FormDialog>
  );
}
