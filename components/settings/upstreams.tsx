import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { useMe } from "@/components/session/session";
import { Snippet } from "@/components/ui/copy";
import { Section } from "@/components/ui/layout";
import { Loaded } from "@/components/ui/states";
import { UpstreamSignIn } from "./upstream-sign-in";

function clientConfig(upstreams: { name: string; url: string }[]): string {
  const headers = { Authorization: "Bearer YOUR_AGENT_KEY" };
  const mcpServers = Object.fromEntries(upstreams.map(({ name, url }) => [name, { type: "http", url, headers }]));
  return JSON.stringify({ mcpServers }, null, 2);
}

export function Upstreams(): ReactNode {
  const me = useMe();
  const query = useAnswer("listUpstreams");
  // Adding one is for whoever runs the server.
  if (query.data?.upstreams.length === 0 && !me.may("govern")) return null;
  return (
    <Section
      title="Hosted MCP servers"
      lead="This server holds their credentials, so an agent can reach them only through the gate."
    >
      <Loaded query={query}>
        {({ upstreams }) =>
          upstreams.length === 0 ? (
            <p className="text-sm text-muted">
              There are none. List them in a file, and start the server with its path in{" "}
              <code className="font-mono text-xs">COUNTERSIGN_UPSTREAMS</code>.
            </p>
          ) : (
            <>
              <ul className="card divide-y">
                {upstreams.map(({ name, roles, pinned, signIn }) => (
                  <li key={name} className="flex flex-wrap items-baseline justify-between gap-x-4 px-4 py-2.5">
                    <span className="min-w-0 font-medium wrap-anywhere">{name}</span>
                    <span className="min-w-0 text-sm text-muted wrap-anywhere">
                      {roles === null ? "Every role" : roles.join(", ") || "No role"} ·{" "}
                      {pinned === 0 ? "no tool pinned yet" : `${pinned} ${pinned === 1 ? "tool" : "tools"} pinned`}
                    </span>
                    {signIn && <UpstreamSignIn name={name} signIn={signIn} />}
                  </li>
                ))}
              </ul>
              <Snippet label="Client configuration for the hosted servers" text={clientConfig(upstreams)} />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
