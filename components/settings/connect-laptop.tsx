import type { ReactElement, ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { useMe } from "@/components/session/session";
import { Snippet } from "@/components/ui/copy";
import { FormDialog } from "@/components/ui/dialog";
import { SelectField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { HOUR_MS } from "@/lib/base/time";
import { invite } from "@/lib/client/signing";
import { loginCommand } from "./snippets";

const CLIENTS = {
  "claude-code": "Claude Code",
  codex: "Codex",
  gemini: "Gemini CLI",
  cursor: "Cursor",
  copilot: "GitHub Copilot",
};

/** One signature gives one command, which enrols the command line and connects the agent. */
export function ConnectLaptop({ trigger }: { trigger: ReactElement }): ReactNode {
  const me = useMe();
  const url = useAnswer("getInstance").data?.publicUrl ?? location.origin;
  return (
    <FormDialog
      trigger={trigger}
      title="Connect your coding agent"
      lead="You get one command, to run in your project's folder. The laptop needs the countersign command."
      submit="Sign and show the command"
      act={async (field) => {
        const { code } = await invite(me.signatory, { person: me.id }, HOUR_MS);
        return `${loginCommand(url, code, me.name)} &&\n  countersign connect ${field("client")}`;
      }}
      outcome={(command) => (
        <>
          <Snippet label="Command for a terminal" text={command} />
          <Notice>
            It works once, within an hour. Whoever runs it can sign as you, so run it yourself, and do not give it to
            your agent. In further projects, the second line is enough.
          </Notice>
        </>
      )}
    >
      <SelectField label="Agent" name="client">
        {Object.entries(CLIENTS).map(([client, title]) => (
          <option key={client} value={client}>
            {title}
          </option>
        ))}
      </SelectField>
    </FormDialog>
  );
}
