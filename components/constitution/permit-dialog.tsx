import { Plus } from "lucide-react";
import { useId, useState, type ReactNode } from "react";
import { useServerNow } from "@/components/api/clock";
import { MotionDialog } from "@/components/motions/motion-dialog";
import { standingOf, toolsOf } from "@/components/charts/grant-cells";
import { Button } from "@/components/ui/button";
import { ReasonField, SelectField, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { permitWarning } from "@/lib/policy/directive";
import type { ConstitutionView } from "@/lib/client/views/constitution";
import { visible } from "@/lib/base/text";
import { HOUR_MS } from "@/lib/base/time";

const HOURS = { "An hour": 1, "A day": 24, "A week": 168, "30 days": 720 };

export function PermitDialog({ roles }: { roles: ConstitutionView["roles"] }): ReactNode {
  const now = useServerNow();
  const list = useId();
  const [chosen, choose] = useState("");
  const [target, setTarget] = useState("");
  const warning = permitWarning(target.trim(), "the tool");
  const role = roles.find(({ name }) => name === chosen);
  const tools = role
    ? toolsOf([{ ...role, used: new Map() }]).filter((tool) => standingOf(role, tool) === "granted")
    : [];
  return (
    <MotionDialog
      trigger={
        <Button>
          <Plus />
          Permit a target…
        </Button>
      }
      title="Permit a target"
      lead="A permit vouches for a target at Tier 2, so it outranks the forbids of packs and roles. It lifts nothing else, and takes the governance quorum."
      submit="Sign the permit"
      draft={(field) => ({
        type: "permit",
        role: chosen,
        tool: field("tool"),
        target: field("target"),
        run: field("run") || null,
        expiresAt: new Date(now + Number(field("hours")) * HOUR_MS).toISOString(),
        reason: field("reason"),
      })}
    >
      <div className="grid grid-cols-2 gap-3">
        <SelectField label="Role" required value={chosen} onChange={({ target }) => choose(target.value)}>
          <option value="">Choose…</option>
          {roles.map(({ name }) => (
            <option key={name} value={name}>
              {visible(name)}
            </option>
          ))}
        </SelectField>
        <TextField label="Tool" name="tool" required list={list} spellCheck={false} autoCapitalize="none" />
        <datalist id={list}>
          {tools.map((tool) => (
            <option key={tool} value={tool} />
          ))}
        </datalist>
      </div>
      <TextField
        label="Target"
        name="target"
        value={target}
        onChange={(event) => setTarget(event.target.value)}
        required
        spellCheck={false}
        autoCapitalize="none"
        hint="An account, address, host or path. A * stands for any characters, as in docs.python.org/*."
      />
      {warning && (
        <Notice tone="wait" role="alert">
          {visible(warning)}
        </Notice>
      )}
      <div className="grid grid-cols-2 gap-3">
        <SelectField label="For how long" name="hours" defaultValue={HOURS["A day"]}>
          {Object.entries(HOURS).map(([label, hours]) => (
            <option key={hours} value={hours}>
              {label}
            </option>
          ))}
        </SelectField>
        <TextField label="Only in the run" name="run" placeholder="Any run" spellCheck={false} autoCapitalize="none" />
      </div>
      <ReasonField hint="Why this target can be trusted. This is part of what you sign." />
    </MotionDialog>
  );
}
