import { Dialog } from "@base-ui/react/dialog";
import { Command as CommandIcon } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { StopEverything } from "@/components/halts/halt-dialog";
import { CreateAgentKey } from "@/components/settings/create-agent-key";
import { Invite } from "@/components/settings/invitations";
import { useMe } from "@/components/session/session";
import { destinationsFor } from "@/components/frame/destinations";
import { Keys } from "@/components/ui/key-hints";
import { useKeys } from "@/components/ui/keys";
import { CommandList } from "./command-list";
import type { Command, DialogName } from "./commands";
import { CONTROL_NAMES, CONTROLS, findControl } from "./controls";
import { paletteKeys, Shortcuts } from "./shortcuts";

const DIALOGS = { stop: StopEverything, invite: Invite, agentKey: CreateAgentKey, shortcuts: Shortcuts };

function usePaletteKey(setOpen: (open: boolean) => void): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const { key, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
      if (!(ctrlKey || metaKey) || altKey || shiftKey || key.toLowerCase() !== "k") return;
      event.preventDefault();
      // Behind another dialog it stays shut, since leaving the page would lose what is typed there.
      if (!repeat) setOpen(!document.querySelector("[role=dialog]"));
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [setOpen]);
}

/** The command palette with its button, and the shortcuts that work on every page. */
export function Palette(): ReactNode {
  const me = useMe();
  const router = useRouter();
  const [isOpen, setOpen] = useState(false);
  const [dialog, setDialog] = useState<DialogName>();
  const chosen = useRef<Command>(undefined);
  const input = useRef<HTMLInputElement>(null);

  usePaletteKey(setOpen);
  const shortcuts: Record<string, () => void> = { "/": () => setOpen(true), "?": () => setDialog("shortcuts") };
  for (const { keys, href } of destinationsFor(me)) shortcuts[keys] = () => router.push(href);
  for (const name of CONTROL_NAMES) {
    const { keys } = CONTROLS[name];
    if (keys) shortcuts[keys] = () => findControl(name)?.click();
  }
  useKeys(shortcuts);

  function choose(command: Command): void {
    chosen.current = command;
    setOpen(false);
  }

  /** A command runs once the palette has gone and has given the focus back, since it may move the focus itself. */
  function runChosen(): void {
    const command = chosen.current;
    chosen.current = undefined;
    if (command) setTimeout(command.run);
  }

  const Opened = dialog && DIALOGS[dialog];
  return (
    <>
      <Dialog.Root open={isOpen} onOpenChange={setOpen} onOpenChangeComplete={runChosen}>
        <Dialog.Trigger className="flex h-9 shrink-0 items-center gap-2 rounded-md border bg-surface px-2 text-sm text-muted hover:border-edge hover:text-ink max-md:ml-auto md:h-8 md:pr-1.5">
          <CommandIcon />
          <span className="flex-1 text-left max-[23rem]:sr-only">Commands</span>
          <span aria-hidden className="flex max-md:hidden pointer-coarse:hidden">
            <Keys keys={paletteKeys()} />
          </span>
        </Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Backdrop className="fixed inset-0 z-20 bg-scrim" />
          <Dialog.Popup
            aria-label="Command palette"
            initialFocus={input}
            className="card fixed inset-x-3 top-3 z-20 mx-auto flex max-h-[min(35rem,80dvh)] max-w-xl flex-col overflow-hidden shadow-xl outline-none sm:top-[10vh]"
          >
            <CommandList input={input} open={setDialog} choose={choose} />
          </Dialog.Popup>
        </Dialog.Portal>
      </Dialog.Root>
      {Opened && <Opened onClose={() => setDialog(undefined)} />}
    </>
  );
}
