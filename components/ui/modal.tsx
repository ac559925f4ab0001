import { Dialog } from "@base-ui/react/dialog";
import type { ReactElement, ReactNode } from "react";
import { Button } from "./button";

export type Framing = { title: string; lead: ReactNode; wide?: boolean };

type ModalProps = Framing & {
  trigger?: ReactElement;
  open: boolean;
  onOpenChange: (open: boolean) => void;
  children: ReactNode;
};

export function Modal({ trigger, title, lead, wide, open, onOpenChange, children }: ModalProps): ReactNode {
  return (
    // A stray click must not lose a reason, or a key that is shown only once.
    <Dialog.Root open={open} onOpenChange={onOpenChange} disablePointerDismissal>
      {trigger && <Dialog.Trigger render={trigger} />}
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 z-20 bg-scrim" />
        <Dialog.Viewport className="fixed inset-0 z-20 overflow-y-auto p-3 sm:py-[10vh]">
          <Dialog.Popup className={`card mx-auto p-5 shadow-xl outline-none ${wide ? "max-w-3xl" : "max-w-lg"}`}>
            <Dialog.Title className="text-[1rem] font-semibold">{title}</Dialog.Title>
            <Dialog.Description className="mt-1 mb-4 text-sm text-muted">{lead}</Dialog.Description>
            {children}
          </Dialog.Popup>
        </Dialog.Viewport>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** What an act led to. Only Done closes it, since it may hold a key or a code that is shown once. */
export function Outcome({ close, children }: { close: () => void; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col gap-4">
      {children}
      {/* The second half of a double click may land here. */}
      <Button autoFocus className="self-end" onClick={({ detail }) => detail < 2 && close()}>
        Done
      </Button>
    </div>
  );
}
