import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { useMe } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { Snippet } from "@/components/ui/copy";
import { Section } from "@/components/ui/layout";
import { pathOf } from "@/lib/client/client";
import { ConnectLaptop } from "./connect-laptop";
import { curlCommands, mcpConfig, pythonCode, sdkCode } from "./snippets";

export function Connecting(): ReactNode {
  const me = useMe();
  const url = useAnswer("getInstance").data?.publicUrl;
  if (!url) return null;
  const reference = (
    <a href={pathOf("getOpenApi")} className="link text-sm">
      OpenAPI document
    </a>
  );
  return (
    <>
      {me.may("connect") && (
        <Section
          title="Connect a coding agent"
          lead="One command gates Claude Code, Codex, Gemini CLI, Cursor or GitHub Copilot in a project."
        >
          <div>
            <ConnectLaptop trigger={<Button>Connect my coding agent</Button>} />
          </div>
        </Section>
      )}
      <Section
        title="Connect an MCP client"
        lead="Put “countersign mcp” in front of the command that starts the server. Every tool call then passes the gate."
      >
        <Snippet label="MCP client configuration" text={mcpConfig(url, "YOUR_AGENT_KEY")} />
      </Section>
      <Section
        title="Connect a TypeScript or Python agent"
        lead="Wrap its tools in guard. Each call is then judged, waits if it is held, and is reported."
      >
        <Snippet label="TypeScript code" text={sdkCode(url)} />
        <Snippet label="Python code" text={pythonCode(url)} />
      </Section>
      <Section
        title="Connect your own harness"
        lead="Propose each action, and run the tool only after redeeming its capability."
        actions={reference}
      >
        <Snippet label="HTTP requests" text={curlCommands(url)} />
      </Section>
    </>
  );
}
