import { Dialog } from "@base-ui/react/dialog";
import { useState, type ReactElement, type ReactNode } from "react";
import { useAct } from "@/components/api/queries";
import { Button, type Look } from "./button";
import { fieldsOf, type Fields } from "./field";
import { Failure } from "./states";

type FormProps<Result> = {
  submit: string;
  look?: Look;
  /** Set while there is nothing to act on. */
  disabled?: boolean;
  act: (fields: Fields) => Promise<Result>;
  /** What to show in place of the form afterwards. With nothing to show, the dialog closes. */
  outcome?: (result: Result) => ReactNode;
  children?: ReactNode;
};

type Framing = { title: string; lead: ReactNode; wide?: boolean };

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

/** A dialog opens from its own button. The palette instead mounts it open, and takes it away when it closes. */
export type Opener = { trigger: ReactElement; onClose?: never } | { trigger?: never; onClose: () => void };

/** A question that ends in one act. A refusal is shown beside what was typed, which stays. */
export function FormDialog<Result>(props: FormProps<Result> & Framing & Opener): ReactNode {
  const { trigger, onClose, title, lead, wide, ...form } = props;
  const [open, setOpen] = useState(!trigger);
  const change = onClose ?? setOpen;
  return (
    <Modal trigger={trigger} title={title} lead={lead} wide={wide} open={open} onOpenChange={change}>
      <DialogForm {...form} close={() => change(false)} />
    </Modal>
  );
}

function DialogForm<Result>(props: FormProps<Result> & { close: () => void }): ReactNode {
  const { submit, look = "primary", disabled, act, outcome, close, children } = props;
  const action = useAct(act);
  const shown = action.isSuccess && outcome?.(action.data);
  if (shown) {
    return (
      <div className="flex flex-col gap-4">
        {shown}
        <Button autoFocus className="self-end" onClick={close}>
          Done
        </Button>
      </div>
    );
  }
  return (
    <form
      className="flex flex-col gap-4"
      onKeyDown={(event) => {
        const { key, repeat, ctrlKey, metaKey, target } = event;
        if (key !== "Enter") return;
        if (repeat) event.preventDefault();
        else if ((ctrlKey || metaKey) && target instanceof HTMLTextAreaElement) event.currentTarget.requestSubmit();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        if (disabled || action.isPending) return;
        action.mutate(fieldsOf(event.currentTarget), {
          onSuccess: (result) => {
            if (!outcome?.(result)) close();
          },
        });
      }}
    >
      {children}
      <Failure error={action.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" look={look} disabled={disabled} busy={action.isPending}>
          {submit}
        </Button>
      </div>
    </form>
  );
}
