import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAct } from "@/components/api/queries";
import { useMe } from "@/components/session/session";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Failure } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { SignInView } from "@/lib/client/routes/upstreams";

const BADGES = {
  "signed-in": <Badge tone="good">Signed in</Badge>,
  "signed-out": <Badge tone="wait">Not signed in</Badge>,
  lapsed: <Badge tone="stop">Sign-in ended</Badge>,
  unattended: <Badge>Signs in by itself</Badge>,
};

export function UpstreamSignIn({ name, signIn }: { name: string; signIn: SignInView }): ReactNode {
  const { state, by, time } = signIn;
  const governs = useMe().may("govern");
  const begin = useAct(async () => location.assign((await client.call("beginUpstreamSignIn", { id: name })).url));
  const end = useAct(() => client.call("signOutOfUpstream", { id: name }));
  return (
    <div role="group" aria-label={`Sign-in to ${name}`} className="mt-2 flex w-full flex-col gap-2 text-sm">
      <div className="flex items-start justify-between gap-4">
        <p className="flex min-h-7 min-w-0 flex-wrap items-center gap-x-2">
          {BADGES[state]}
          <span className="min-w-0 text-muted wrap-anywhere">
            {state === "signed-in" && time && (
              <>
                By {by}, <Ago time={time} />. Agents act as that account.
              </>
            )}
            {(state === "signed-out" || state === "lapsed") && "No call runs until someone who governs signs in."}
          </span>
        </p>
        {governs && state === "signed-in" && (
          <Button size="small" busy={end.isPending} onClick={() => end.mutate()}>
            Disconnect
          </Button>
        )}
        {governs && (state === "signed-out" || state === "lapsed") && (
          <Button size="small" busy={begin.isPending} onClick={() => begin.mutate()}>
            Sign in
          </Button>
        )}
      </div>
      <Failure error={begin.error ?? end.error} />
    </div>
  );
}
