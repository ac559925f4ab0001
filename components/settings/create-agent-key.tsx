import { useState, type ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { PendingNotice } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { Snippet } from "@/components/ui/copy";
import { FormDialog, type Opener } from "@/components/ui/dialog";
import { Choice, SelectField, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { isOpenTo } from "@/lib/authority/routing";
import { count, visible } from "@/lib/base/text";
import { createAgentKey } from "@/lib/client/signing";
import { may, whoMay } from "@/lib/schema/person";
import { mcpConfig } from "./snippets";

export function CreateAgentKey(opener: Opener): ReactNode {
  const me = useMe();
  const url = useAnswer("getInstance").data?.publicUrl ?? location.origin;
  const constitution = useAnswer("getConstitution");
  return (
    <FormDialog
      wide
      {...opener}
      title="Create an agent key"
      lead="The key is made in this browser. The server stores only its hash."
      submit="Sign and create"
      act={async (field) => {
        const workspace = field("workspace") || undefined;
        const options = {
          role: field("role"),
          label: field("label") || undefined,
          untrusted: !!field("untrusted"),
          workspace,
          owner: me.may("govern") ? field("owner") || undefined : me.id,
        };
        return { workspace, ...(await createAgentKey(me.signatory, options)) };
      }}
      outcome={({ key, motion, workspace }) => (
        <>
          <Notice>Copy the key now. It cannot be shown again.</Notice>
          <PendingNotice motion={motion} />
          <Snippet label="Agent key" text={key} />
          <Snippet label="MCP configuration with this key" text={mcpConfig(url, key, workspace)} />
        </>
      )}
    >
      <Loaded query={constitution}>
        {({ roles }) => {
          const open = roles.filter((role) => isOpenTo(role, me));
          return (
            <SelectField
              label="Role"
              name="role"
              required
              hint={
                open.length > 0
                  ? "The role’s manifest lists the tools that the agent may use."
                  : `No role is open to you yet. Ask ${whoMay("govern")}.`
              }
            >
              {open.map(({ name, grants }) => (
                <option key={name} value={name}>
                  {visible(name)} ({grants.includes("*") ? "every tool" : count(grants.length, "grant")})
                </option>
              ))}
            </SelectField>
          );
        }}
      </Loaded>
      {me.may("govern") && <Owner />}
      <TextField
        label="Label"
        name="label"
        maxLength={200}
        placeholder="Desktop assistant"
        hint="Optional. It tells keys apart."
      />
      <Trust />
    </FormDialog>
  );
}

function Owner(): ReactNode {
  const me = useMe();
  const people = useAnswer("listPeople").data?.people ?? [];
  return (
    <SelectField
      label="Owner"
      name="owner"
      defaultValue={me.id}
      hint="At high risk, someone other than its owner must sign. A shared key belongs to no team."
    >
      <option value={me.id}>Me</option>
      <option value="">Nobody: a shared key</option>
      {people
        .filter(({ id, kind, removed }) => id !== me.id && !removed && may(kind, "connect"))
        .map(({ id, name }) => (
          <option key={id} value={id}>
            {visible(name)}
          </option>
        ))}
    </SelectField>
  );
}

function Trust(): ReactNode {
  const [untrusted, setUntrusted] = useState(false);
  return (
    <>
      <Choice
        type="checkbox"
        name="untrusted"
        checked={untrusted}
        onChange={(event) => setUntrusted(event.target.checked)}
        label="Untrusted: the model may be able to read this key"
        hint="Nothing that it posts counts as the operator’s word, its workspace is fixed, and halts and rejections span all its runs."
      />
      {untrusted && (
        <TextField
          label="Workspace"
          name="workspace"
          required
          maxLength={4096}
          spellCheck={false}
          placeholder="/path/to/folder"
          hint="The absolute path of the one folder that it works in."
        />
      )}
    </>
  );
}
