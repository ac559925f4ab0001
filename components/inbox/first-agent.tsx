import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { useMe } from "@/components/session/session";
import { AddKeyElsewhere } from "@/components/settings/add-key";
import { AgentText } from "@/components/ui/agent-text";
import { CommandLine } from "@/components/ui/command-line";
import { Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { Loaded } from "@/components/ui/states";
import { isOpenTo } from "@/lib/authority/routing";
import { whoMay } from "@/lib/schema/person";

const DEFAULT_ROLE = "coding";

/** What a member sees until they have an agent of their own. */
export function FirstAgent(): ReactNode {
  const me = useMe();
  return (
    <Section title="Connect your agent" lead="Its calls then pass the gate, and those that need you appear here.">
      <Loaded query={useAnswer("getConstitution")}>
        {({ roles }) => <Steps roles={roles.filter((role) => isOpenTo(role, me)).map(({ name }) => name)} />}
      </Loaded>
    </Section>
  );
}

function Steps({ roles }: { roles: string[] }): ReactNode {
  const role = roles.includes(DEFAULT_ROLE) ? DEFAULT_ROLE : roles[0];
  if (role === undefined) {
    return (
      <p className="card px-4 py-3 text-sm">
        No role is open to you yet. Ask {whoMay("govern")} to name one of your groups in a role’s{" "}
        <code className="font-mono text-xs">openTo</code>.
      </p>
    );
  }
  const flag = role === DEFAULT_ROLE ? "" : ` --role ${/^[\w.-]+$/.test(role) ? role : "ROLE"}`;
  const step = "flex flex-col items-start gap-2 px-4 py-3";
  return (
    <ol className="card divide-y text-sm">
      <li className={step}>
        <p>
          <strong className="font-medium">1. Sign in the command line.</strong> Make a code, and run the command that
          comes with it.
        </p>
        <AddKeyElsewhere />
      </li>
      <li className={step}>
        <p>
          <strong className="font-medium">2. Connect, in your project’s folder.</strong> For another client, write
          codex, gemini, cursor or copilot.
        </p>
        <CommandLine label="the command that connects an agent" text={`countersign connect claude-code${flag}`} />
        <p className="text-muted">
          <AgentText text={`Roles open to you: ${roles.join(", ")}.`} /> For an MCP client or your own code,{" "}
          <Link href="/settings?tab=agents" className="link">
            create a key
          </Link>
          .
        </p>
      </li>
    </ol>
  );
}
