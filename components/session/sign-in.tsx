import { skipToken, useQuery } from "@tanstack/react-query";
import { Fingerprint, KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAnswer } from "@/components/api/queries";
import { Sheet } from "@/components/frame/public-frame";
import { Button, buttonClass } from "@/components/ui/button";
import { shortHash } from "@/components/ui/hash";
import { Link } from "@/components/ui/link";
import { Failure, Loaded, Loading } from "@/components/ui/states";
import { signIn } from "@/lib/client/signing";
import { visible } from "@/lib/base/text";
import { browserKeySigner, listBrowserKeys } from "./browser-key";
import { AddressNotice } from "./key-choice";
import { passkeySigner, passkeysWorkHere } from "./passkey";
import { useSessionChange } from "./session";
import { SignOnButton } from "./sign-on-button";

export function SignIn(): ReactNode {
  const instance = useAnswer("getInstance");
  return <Loaded query={instance}>{({ needsSetup }) => (needsSetup ? <NeedsSetup /> : <Keys />)}</Loaded>;
}

function LabLink(): ReactNode {
  return (
    <p className="border-t pt-4 text-sm text-muted">
      No sign-in is needed to{" "}
      <Link href="/lab" className="link text-ink">
        watch the gate in the Lab
      </Link>
      .
    </p>
  );
}

function NeedsSetup(): ReactNode {
  return (
    <Sheet
      title="This server has no owner yet"
      lead="Open the setup link that it printed in the terminal when it started. Whoever opens that link becomes the first owner."
    >
      <Link href="/join" className={buttonClass("plain", "large")}>
        Paste the code instead
      </Link>
      <LabLink />
    </Sheet>
  );
}

function Keys(): ReactNode {
  return (
    <Sheet title="Sign in" lead="Use a key that you enrolled here. There are no passwords.">
      <KeyButtons />
      <SignOnButton />
      <p className="text-sm text-muted">
        New here, or on a new device?{" "}
        <Link href="/join" className="link text-ink">
          Use a code
        </Link>
      </p>
      <LabLink />
    </Sheet>
  );
}

export function KeyButtons({ onSignedIn }: { onSignedIn?: () => void }): ReactNode {
  const ledger = useAnswer("getInstance").data?.ledger;
  const { data: held = [], isFetched } = useQuery({
    queryKey: ["browserKeys", ledger],
    queryFn: ledger === undefined ? skipToken : () => listBrowserKeys(ledger),
  });
  const entry = useSessionChange((browserKey: string | null) =>
    signIn({ client, signer: browserKey ? browserKeySigner(browserKey) : passkeySigner() }, true),
  );
  const enter = (browserKey: string | null): void => entry.mutate(browserKey, { onSuccess: onSignedIn });
  if (!isFetched) return <Loading />;
  return (
    <>
      <div className="flex flex-col gap-2">
        {held.map(({ id, name }) => (
          <Button
            key={id}
            look="primary"
            size="large"
            busy={entry.isPending && entry.variables === id}
            onClick={() => enter(id)}
          >
            <KeyRound />
            <span className="truncate">Sign in as {visible(name)}</span>
            {held.length > 1 && <code className="font-mono text-xs">{shortHash(id)}</code>}
          </Button>
        ))}
        <Button
          look={held.length > 0 ? "plain" : "primary"}
          size="large"
          disabled={!passkeysWorkHere()}
          busy={entry.isPending && entry.variables === null}
          onClick={() => enter(null)}
        >
          <Fingerprint />
          Sign in with a passkey
        </Button>
      </div>
      <AddressNotice />
      <Failure error={entry.error} />
    </>
  );
}
