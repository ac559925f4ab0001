import { ArrowRight, Inbox, Play } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAct, useAnswer } from "@/components/api/queries";
import { useTotalHalt } from "@/components/halts/total-halt";
import { control } from "@/components/palette/controls";
import { useMe } from "@/components/session/session";
import { ConnectLaptop } from "@/components/settings/connect-laptop";
import { Button, buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Empty, Failure } from "@/components/ui/states";
import { FirstAgent } from "./first-agent";

function Offer({ title, text, children }: { title: string; text: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-1 flex-col items-start gap-3 p-5">
      <div className="flex-1">
        <h2 className="font-medium">{title}</h2>
        <p className="mt-0.5 text-sm text-muted">{text}</p>
      </div>
      {children}
    </div>
  );
}

export function NoHolds(): ReactNode {
  const me = useMe();
  const stopped = useTotalHalt() !== undefined;
  const demo = useAct(() => client.call("startDemo"));
  const agents = useAnswer("listAgents");
  if (me.kind === "member" && !agents.isFetched) return null;
  if (me.kind === "member" && agents.data?.agents.every(({ revoked }) => revoked)) return <FirstAgent />;
  return (
    <div className="card">
      <Empty icon={Inbox} title="Nothing is held">
        An action that needs a signature appears here as soon as an agent proposes it.
      </Empty>
      <div className="flex border-t max-sm:flex-col max-sm:divide-y sm:divide-x">
        {me.may("approve") && me.seesEverything && !stopped && (
          <Offer
            title="See it work"
            text="A scripted agent, with no model behind it, works on a scratch folder through the real gate. One action is allowed, one is denied and one is held for you."
          >
            <Failure error={demo.error} />
            <Button look="primary" busy={demo.isPending} onClick={() => demo.mutate()} {...control("demo")}>
              <Play />
              Run the demo
            </Button>
          </Offer>
        )}
        <Offer
          title="Replay a run"
          text="Watch eight attacks meet the gate, or drop in a transcript of your own agent and see what would have been stopped."
        >
          <Link href="/lab" className={buttonClass()}>
            Open the Lab
            <ArrowRight />
          </Link>
        </Offer>
        <Offer
          title="Connect an agent"
          text="Create an agent key, then put the gateway in front of an MCP server, or call the HTTP API from your own harness."
        >
          <div className="flex flex-wrap gap-2">
            {me.may("connect") && <ConnectLaptop trigger={<Button>Connect my coding agent</Button>} />}
            <Link href="/settings?tab=agents" className={buttonClass()}>
              Keys and snippets
              <ArrowRight />
            </Link>
          </div>
        </Offer>
      </div>
    </div>
  );
}
