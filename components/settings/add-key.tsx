import type { ReactNode } from "react";
import { enrolHere } from "@/components/session/enrol-here";
import { KeyChoice } from "@/components/session/key-choice";
import { useMe } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/field";
import { invite } from "@/lib/client/signing";
import { IssuedCode } from "./issued-code";

export function AddKeyHere(): ReactNode {
  const me = useMe();
  return (
    <FormDialog
      trigger={<Button>Add a key here</Button>}
      title="Add a key on this device"
      lead="Your present key signs first, to vouch for the new one. You are then signed in with the new key."
      submit="Sign and create the key"
      act={async (field) => {
        const { code } = await invite(me.signatory, { person: me.id });
        return enrolHere({ code, name: me.name, passkey: field("key") === "passkey", label: field("label") });
      }}
    >
      <TextField
        label="Label"
        name="label"
        maxLength={200}
        placeholder="Work laptop"
        hint="Optional. It tells your keys apart."
      />
      <KeyChoice />
    </FormDialog>
  );
}

export function AddKeyElsewhere(): ReactNode {
  const me = useMe();
  return (
    <FormDialog
      trigger={<Button>Add a device or the CLI</Button>}
      title="Add a device or the command line"
      lead="This makes a one-time code. Whoever uses it can sign as you, so keep it to yourself."
      submit="Sign and make a code"
      act={() => invite(me.signatory, { person: me.id })}
      outcome={(issued) => <IssuedCode {...issued} name={me.name} />}
    />
  );
}
