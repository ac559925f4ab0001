import { useState, type ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { MotionDialog } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { CodeField, SelectField, TextField, type Fields } from "@/components/ui/field";
import { Detail, Details, Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import {
  describePlace,
  describeSeconds,
  keyNames,
  mappingText,
  parseMapping,
  signingKeysIn,
} from "@/lib/authority/trust-terms";
import { SIGN_ON_PATH, type ProviderView } from "@/lib/client/routes/sso";
import type { MotionDraft } from "@/lib/client/signing";
import { issuerSchema, type Trust } from "@/lib/schema/provider";

const HOUR = 3600;
const TIMES = [HOUR / 12, HOUR / 4, HOUR, 8 * HOUR, 24 * HOUR];

export function SingleSignOn(): ReactNode {
  return useMe().may("govern") && <Provider />;
}

function Provider(): ReactNode {
  const query = useAnswer("getProvider");
  const provider = query.data?.provider;
  const actions = query.data && (
    <div className="flex flex-wrap gap-2">
      <TrustDialog provider={provider ?? undefined} />
      {provider && (
        <MotionDialog
          trigger={<Button>End…</Button>}
          title="End single sign-on"
          lead="Everyone who joined through the provider loses access, and their own agents stop. Trusting it again brings them back."
          submit="Sign the ending"
          look="stop"
          draft={() => ({ type: "drop-provider" })}
        />
      )}
    </div>
  );
  return (
    <Section
      title="Single sign-on"
      lead="People join with their company account. The provider can make members, approvers and auditors, and nobody who governs."
      actions={actions}
    >
      <Loaded query={query}>
        {({ provider }) =>
          provider ? (
            <Terms {...provider} />
          ) : (
            <p className="card px-4 py-3 text-sm text-muted">No provider is trusted.</p>
          )
        }
      </Loaded>
    </Section>
  );
}

function Terms({ trust, newKeys, failure }: ProviderView): ReactNode {
  return (
    <div className="card flex flex-col gap-3 px-4 py-3">
      {failure && (
        <Notice tone="stop">
          <AgentText text={failure} />
        </Notice>
      )}
      {newKeys.length > 0 && (
        <Notice tone="wait">
          <AgentText text={`The provider has new signing keys: ${newKeys.join(", ")}.`} /> Nobody can join or come back
          under them until you sign for them. Press Change, and paste its keys.
        </Notice>
      )}
      <Details>
        <Detail label="Issuer">
          <AgentText text={trust.issuer} />
        </Detail>
        <Detail label="Client id">
          <AgentText text={trust.clientId} />
        </Detail>
        <Detail label="Groups claim">
          <AgentText text={trust.claim} />
        </Detail>
        <Detail label="Mapping">
          <ul>
            {trust.mapping.map(({ from, as, groups }, index) => (
              <li key={index}>
                <AgentText text={`${from} joins as ${describePlace(as, groups)}`} />
              </li>
            ))}
          </ul>
        </Detail>
        <Detail label="Leavers">Lose access within {describeSeconds(trust.withinSeconds)}</Detail>
        <Detail label="Signing keys">
          <AgentText text={keyNames(trust.keys).join(", ")} />
        </Detail>
      </Details>
    </div>
  );
}

function draftOf(field: Fields, earlier: Trust | undefined): MotionDraft {
  const issuer = field("issuer");
  const lines = field("mapping").split("\n");
  const mapping = lines.filter((line) => line.trim()).map(parseMapping);
  let keys = earlier?.issuer === issuer && !field("keys") ? earlier.keys : undefined;
  try {
    keys ??= signingKeysIn(JSON.parse(field("keys")));
  } catch (cause) {
    throw new Error('Paste the provider\'s whole key set, which starts with {"keys":', { cause });
  }
  const terms = { issuer, clientId: field("clientId"), claim: field("claim"), withinSeconds: Number(field("within")) };
  return { type: "trust-provider", trust: { ...terms, mapping, keys } };
}

function TrustDialog({ provider }: { provider: ProviderView | undefined }): ReactNode {
  const publicUrl = useAnswer("getInstance").data?.publicUrl ?? location.origin;
  return (
    <MotionDialog
      wide
      trigger={<Button>{provider ? "Change…" : "Trust a provider…"}</Button>}
      title="Trust an OpenID Connect provider"
      lead={`Register a client there with the redirect URI ${publicUrl}${SIGN_ON_PATH}, and give the server its secret as COUNTERSIGN_SSO_CLIENT_SECRET.`}
      submit="Sign the trust"
      draft={(field) => draftOf(field, provider?.trust)}
    >
      <TrustFields provider={provider} />
    </MotionDialog>
  );
}

function TrustFields({ provider }: { provider: ProviderView | undefined }): ReactNode {
  const trust = provider?.trust;
  const [issuer, setIssuer] = useState(trust?.issuer ?? "");
  const within = trust?.withinSeconds ?? HOUR;
  const isSame = issuer.trim() === trust?.issuer;
  return (
    <>
      <TextField
        label="Issuer"
        name="issuer"
        type="url"
        required
        placeholder="https://login.example.com"
        hint="Exactly as its tokens name it."
        value={issuer}
        onChange={(event) => setIssuer(event.target.value)}
      />
      <div className="grid gap-4 sm:grid-cols-3">
        <TextField label="Client id" name="clientId" required maxLength={200} defaultValue={trust?.clientId} />
        <TextField label="Groups claim" name="claim" required maxLength={200} defaultValue={trust?.claim ?? "groups"} />
        <SelectField label="Leavers lose access within" name="within" defaultValue={within}>
          {[...new Set([...TIMES, within])].map((seconds) => (
            <option key={seconds} value={seconds}>
              {describeSeconds(seconds)}
            </option>
          ))}
        </SelectField>
      </div>
      <CodeField
        label="Mapping"
        name="mapping"
        required
        rows={4}
        placeholder={"engineering=member:platform\nplatform-leads=approver:platform"}
        defaultValue={trust?.mapping.map(mappingText).join("\n")}
        hint="A line for each of the provider's groups: its name, the kind, and your groups. An approver in no group has a say over every team."
      />
      <CodeField
        label="Signing keys"
        name="keys"
        required={!isSame}
        rows={3}
        placeholder={'{"keys": […]}'}
        hint={
          <>
            <KeysLink issuer={issuer.trim()} keysAt={isSame ? provider?.keysAt : undefined} /> You fetch them yourself,
            so that this server has no say in them.{isSame && " Leave it empty to keep the present ones."}
          </>
        }
      />
    </>
  );
}

function KeysLink({ issuer, keysAt }: { issuer: string; keysAt: string | null | undefined }): ReactNode {
  if (!issuerSchema.safeParse(issuer).success) return "Paste the provider's key set.";
  const href = keysAt ?? `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  const link = (
    <a href={href} target="_blank" rel="noreferrer" className="link wrap-anywhere text-ink">
      {href}
    </a>
  );
  return keysAt ? (
    <>Paste all that {link} shows.</>
  ) : (
    <>Open {link}, follow its jwks_uri, and paste all that it shows.</>
  );
}

/** For the inbox of those who govern, since a provider publishes its next key before it uses it. */
export function NewProviderKeys(): ReactNode {
  const isTrusted = Boolean(useAnswer("getInstance").data?.issuer);
  return useMe().may("govern") && isTrusted && <KeysNotice />;
}

function KeysNotice(): ReactNode {
  if (!useAnswer("getProvider").data?.provider?.newKeys.length) return null;
  return (
    <Notice tone="wait">
      The provider of single sign-on has a new signing key. Nobody can join or come back under it until you{" "}
      <Link href="/settings" className="link font-medium">
        sign for it in Settings
      </Link>
      .
    </Notice>
  );
}
