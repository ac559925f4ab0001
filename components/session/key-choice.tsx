import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { Choice, Choices } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { passkeysWorkHere } from "./passkey";

/** Says why passkeys cannot be used at this address, where that is so. */
export function AddressNotice(): ReactNode {
  const publicUrl = useAnswer("getInstance").data?.publicUrl;
  if (passkeysWorkHere()) return null;
  return (
    <Notice tone="wait">
      {isSecureContext
        ? "Passkeys need a browser that supports them and a host name, not an IP address."
        : "A browser can sign only over HTTPS or on localhost."}{" "}
      {publicUrl && publicUrl !== location.origin && (
        <a className="link font-medium" href={publicUrl + location.pathname + location.search + location.hash}>
          Open this page at {publicUrl}
        </a>
      )}
    </Notice>
  );
}

/** Its field is `key`: `passkey` or `browser`. */
export function KeyChoice(): ReactNode {
  const passkeys = passkeysWorkHere();
  return (
    <Choices legend="How you will sign">
      <Choice
        type="radio"
        name="key"
        value="passkey"
        required
        disabled={!passkeys}
        defaultChecked={passkeys}
        label="A passkey (recommended)"
        hint="Your device asks for a fingerprint, face or PIN at every signature."
      />
      <Choice
        type="radio"
        name="key"
        value="browser"
        defaultChecked={!passkeys}
        label="A key held by this browser"
        hint="For a machine with no authenticator. It signs without asking, so anything that controls this browser can sign as you. Clearing site data destroys it."
      />
      <AddressNotice />
    </Choices>
  );
}
