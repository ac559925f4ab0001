import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { Snippet } from "@/components/ui/copy";
import { Section } from "@/components/ui/layout";
import { Loaded } from "@/components/ui/states";
import { RotateKey } from "./rotate-key";
import { verifyCommand } from "./snippets";

export function Deployment(): ReactNode {
  const instance = useAnswer("getInstance");
  const keys = useAnswer("getKeys");
  const firstOwner = useAnswer("listPeople").data?.firstOwner;
  return (
    <>
      <Section
        title="Address"
        lead="Links to cases and invitations use it, and passkeys are bound to its host. Set it with countersign serve --public-url."
      >
        <Loaded query={instance}>{({ publicUrl }) => <Snippet label="Public URL" text={publicUrl} />}</Loaded>
      </Section>
      <Section
        title="For an auditor"
        lead="Keep the key and the fingerprint somewhere other than this server. With them, anyone can verify a bundle without trusting it."
        actions={<RotateKey />}
      >
        <Loaded query={keys}>
          {({ vkey, retired }) => (
            <>
              <Snippet label="Server’s key" text={vkey} />
              {retired.length > 0 && (
                <Snippet
                  label="Retired keys, for bundles made before a rotation"
                  text={retired.map((key) => key.vkey).join("\n")}
                />
              )}
              {firstOwner && <Snippet label="First owner’s fingerprint" text={firstOwner} />}
              {firstOwner && <Snippet label="Command to verify a bundle" text={verifyCommand(vkey, firstOwner)} />}
            </>
          )}
        </Loaded>
      </Section>
    </>
  );
}
