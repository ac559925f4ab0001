"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useRef, type ReactNode } from "react";
import { client } from "@/components/api/client";
import { Sheet } from "@/components/frame/public-frame";
import { createBrowserKey } from "@/components/session/browser-key";
import { forgetIfRefused } from "@/components/session/enrol-here";
import { KeyChoice } from "@/components/session/key-choice";
import { createPasskey } from "@/components/session/passkey";
import { SessionContext, useSessionChange } from "@/components/session/session";
import { KeyButtons } from "@/components/session/sign-in";
import { SignOnButton } from "@/components/session/sign-on-button";
import { goToProvider, takeTrip } from "@/components/session/sign-on-trip";
import { ConnectLaptop } from "@/components/settings/connect-laptop";
import { AgentText } from "@/components/ui/agent-text";
import { Button, buttonClass } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { fieldsOf } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Failure, Loading } from "@/components/ui/states";
import { describePlace } from "@/lib/authority/trust-terms";
import type { VouchedView } from "@/lib/client/routes/sso";
import type { SessionView } from "@/lib/client/views/people";
import { may, type PublicKey } from "@/lib/schema/person";

type Arrival = { back: string } & ({ vouched: VouchedView } | { session: SessionView });

async function arrive(): Promise<Arrival> {
  const query = location.search;
  history.replaceState(null, "", location.pathname);
  const { back, statement, nonce, ...trip } = takeTrip();
  if (!statement) return { back, vouched: await client.call("finishSignOn", { body: { ...trip, query, nonce } }) };
  const enrolling = client.call("enrolBySignOn", { body: { ...trip, query, statement, cookie: true } });
  return { back, session: await forgetIfRefused(statement.key, enrolling) };
}

/** Where the provider sends people back: once when they have signed in, and once more for a new key. */
export function SignOn(): ReactNode {
  const entry = useSessionChange((session: SessionView) => Promise.resolve(session));
  const { mutate, data, error } = useMutation({
    mutationFn: arrive,
    onSuccess: (arrival) => "session" in arrival && entry.mutateAsync(arrival.session),
  });
  const hasArrived = useRef(false);
  useEffect(() => {
    if (!hasArrived.current) mutate();
    hasArrived.current = true;
  }, [mutate]);

  if (error) {
    return (
      <Sheet title="You are not signed in" lead="Single sign-on did not go through.">
        <Failure error={error} />
        <SignOnButton back="/" />
        <Link href="/" className="link self-center text-sm">
          Sign in with a key
        </Link>
      </Sheet>
    );
  }
  if (!data) return <Loading />;
  return "session" in data ? <Joined {...data} /> : <Vouched {...data} />;
}

function Vouched({ vouched, back }: { vouched: VouchedView; back: string }): ReactNode {
  const router = useRouter();
  const { name, kind, groups, hasKey } = vouched;
  const who = `You are ${name}, ${describePlace(kind, groups)}.`;
  if (!hasKey) {
    return (
      <Sheet title="Join Countersign" lead={<AgentText text={`${who} Make the key that you will sign with.`} />}>
        <NewKey name={name} back={back} />
      </Sheet>
    );
  }
  return (
    <Sheet title="Welcome back" lead={<AgentText text={`${who} Your keys and agents are in force.`} />}>
      <KeyButtons onSignedIn={() => router.replace(back)} />
      <Disclosure summary="I have no key on this device">
        <NewKey name={name} back={back} />
      </Disclosure>
    </Sheet>
  );
}

function NewKey({ name, back }: { name: string; back: string }): ReactNode {
  const making = useMutation({
    async mutationFn(passkey: boolean) {
      const { ledger } = await client.call("getInstance");
      const key: PublicKey = passkey
        ? await createPasskey(name)
        : { kind: "ed25519", publicKey: (await createBrowserKey(ledger, name)).publicKey };
      await goToProvider(back, { v: 1, type: "enrol", ledger, name, key, label: passkey ? "Passkey" : "Browser key" });
    },
  });
  return (
    <form
      className="flex flex-col gap-5"
      onSubmit={(event) => {
        event.preventDefault();
        making.mutate(fieldsOf(event.currentTarget)("key") === "passkey");
      }}
    >
      <KeyChoice />
      <Failure error={making.error} />
      <Button type="submit" look="primary" size="large" busy={making.isPending} disabled={!isSecureContext}>
        Create my key
      </Button>
    </form>
  );
}

function Joined({ session, back }: { session: SessionView; back: string }): ReactNode {
  const router = useRouter();
  const { kind, keys } = session.person;
  const offersAgent = back === "/" && keys.length === 1 && may(kind, "connect");
  useEffect(() => {
    if (!offersAgent) router.replace(back);
  }, [offersAgent, back, router]);
  if (!offersAgent) return <Loading />;
  return (
    <SessionContext value={session}>
      <Sheet title="You are in" lead="One command puts the coding agent on your laptop behind the gate.">
        <div className="flex flex-col gap-2">
          <ConnectLaptop
            trigger={
              <Button look="primary" size="large">
                Connect my coding agent
              </Button>
            }
          />
          <Link href="/" className={buttonClass("plain", "large")}>
            Go to the inbox
          </Link>
        </div>
      </Sheet>
    </SessionContext>
  );
}
