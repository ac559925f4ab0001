import { Autocomplete } from "@base-ui/react/autocomplete";
import { Dialog } from "@base-ui/react/dialog";
import { Search, X } from "lucide-react";
import { useState, type ReactNode, type Ref } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Keys } from "@/components/ui/key-hints";
import { useKeysAreOn } from "@/components/ui/keys";
import { useCommands, type Command, type DialogName, type Group } from "./commands";

type Props = { input: Ref<HTMLInputElement>; open: (dialog: DialogName) => void; choose: (command: Command) => void };

export function CommandList({ input, open, choose }: Props): ReactNode {
  const [typed, setTyped] = useState("");
  const groups = useCommands(typed, open);
  const keysAreOn = useKeysAreOn();
  return (
    <Autocomplete.Root
      open
      inline
      items={groups}
      filter={null}
      value={typed}
      onValueChange={(value, { reason }) => {
        if (reason !== "item-press") setTyped(value);
      }}
      autoHighlight="always"
      keepHighlight
    >
      <div className="flex items-center gap-2.5 border-b pr-2 pl-4">
        <Search className="text-muted" />
        <Autocomplete.Input
          ref={input}
          dir="auto"
          aria-label="Command, text, id or link"
          placeholder="Type a command, or paste an id"
          spellCheck={false}
          className="h-12 min-w-0 flex-1 outline-none placeholder:text-muted max-sm:text-[1rem]"
        />
        <Dialog.Close render={<Button look="quiet" size="icon" aria-label="Close" />}>
          <X />
        </Dialog.Close>
      </div>
      <Autocomplete.List aria-label="Commands" className="scroll-py-9 overflow-y-auto overscroll-contain p-1.5">
        {(group: Group) => (
          <Autocomplete.Group key={group.title} items={group.items}>
            <Autocomplete.GroupLabel className="px-2.5 pt-2 pb-1 text-xs text-muted">
              {group.title}
            </Autocomplete.GroupLabel>
            <Autocomplete.Collection>
              {(command: Command) => (
                <Autocomplete.Item
                  key={command.id}
                  value={command}
                  className="flex min-h-8 cursor-pointer items-start gap-2.5 rounded-md px-2.5 py-1.5 text-sm select-none data-highlighted:bg-line/70 forced-colors:data-highlighted:outline pointer-coarse:py-3"
                  onClick={() => choose(command)}
                >
                  <command.icon className="mt-0.5 text-muted" />
                  <AgentText className="min-w-0 flex-1" text={command.label} />
                  {command.keys && keysAreOn && (
                    <span aria-hidden className="flex pointer-coarse:hidden">
                      <Keys keys={command.keys} />
                    </span>
                  )}
                </Autocomplete.Item>
              )}
            </Autocomplete.Collection>
          </Autocomplete.Group>
        )}
      </Autocomplete.List>
    </Autocomplete.Root>
  );
}
