import type { ReactNode } from "react";
import { destinationsFor } from "@/components/frame/destinations";
import { useMe } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { Modal } from "@/components/ui/modal";
import { Choice } from "@/components/ui/field";
import { Keys } from "@/components/ui/key-hints";
import { switchKeys, useKeysAreOn } from "@/components/ui/keys";
import { CONTROLS } from "./controls";

export function paletteKeys(): string {
  return /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘ K" : "Ctrl K";
}

function List({ title, rows }: { title: string; rows: { label: string; keys?: string }[] }): ReactNode {
  return (
    <div className="mb-4 break-inside-avoid">
      <h3 className="mb-1 text-xs text-muted">{title}</h3>
      <dl className="text-sm">
        {rows.map(
          ({ label, keys }) =>
            keys && (
              <div key={label} className="flex items-center justify-between gap-3 py-0.75">
                <dt>{label}</dt>
                <dd className="flex">
                  <Keys keys={keys} />
                </dd>
              </div>
            ),
        )}
      </dl>
    </div>
  );
}

export function Shortcuts({ onClose }: { onClose: () => void }): ReactNode {
  const me = useMe();
  const areOn = useKeysAreOn();
  const anywhere = [
    { label: "Command palette", keys: paletteKeys() },
    { label: "Command palette, by one key", keys: "/" },
    { label: "These shortcuts", keys: "?" },
    { label: "Submit the reason that you typed", keys: paletteKeys().replace("K", "Enter") },
  ];
  const inList = [
    { label: "Move down, or up", keys: "j k" },
    { label: "Open", keys: "Enter" },
  ];
  return (
    <Modal
      wide
      open
      onOpenChange={onClose}
      title="Keyboard shortcuts"
      lead="No letter signs. On a case, “a” pages through what you have not seen and stops on Approve, where Enter signs."
    >
      <Choice
        type="checkbox"
        label="Single-key shortcuts"
        hint="For this browser. The palette offers the same commands without them."
        checked={areOn}
        onChange={({ target }) => switchKeys(target.checked)}
      />
      <div className="mt-4 gap-x-10 sm:columns-2">
        <List title="On a case" rows={Object.values(CONTROLS)} />
        <List title="Anywhere" rows={anywhere} />
        <List title="In the inbox and other lists" rows={inList} />
        <List title="Go to, with one key after the other" rows={destinationsFor(me)} />
      </div>
      <div className="flex justify-end">
        <Button onClick={onClose}>Done</Button>
      </div>
    </Modal>
  );
}
