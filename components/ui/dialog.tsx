import { Dialog } from "@base-ui/react/dialog";
import { useState, type ReactElement, type ReactNode } from "react";
import { useAct } from "@/components/api/queries";
import { Button, type Look } from "./button";
import { fieldsOf, type Fields } from "./field";
import { Failure } from "./states";

type FormProps<Result> = {
  submit: string;
  look?: Look;
  act: (fields: Fields) => Promise<Result>;
  /** What to show in place of the form afterwards. With nothing to show, the dialog closes. */
  outcome?: (result: Result) => ReactNode;
  children?: ReactNode;
};

type Props<Result> = FormProps<Result> & { trigger: ReactElement; title: string; lead: ReactNode; wide?: boolean };

/** A question that ends in one act. A refusal is shown beside what was typed, which stays. */
export function FormDialog<Result>({ trigger, title, lead, wide, ...form }: Props<Result>): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    // A stray click must not lose a reason, or a key that is shown only once.
    <Dialog.Root open={open} onOpenChange={setOpen} disablePointerDismissal>
      <Dialog.Trigger render={trigger} />
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 z-20 bg-scrim" />
        <Dialog.Viewport className="fixed inset-0 z-20 overflow-y-auto p-3 sm:py-[10vh]">
          <Dialog.Popup className={`card mx-auto p-5 shadow-xl outline-none ${wide ? "max-w-3xl" : "max-w-lg"}`}>
            <Dialog.Title className="text-[1rem] font-semibold">{title}</Dialog.Title>
            <Dialog.Description className="mt-1 mb-4 text-sm text-muted">{lead}</Dialog.Description>
            <DialogForm {...form} close={() => setOpen(false)} />
          </Dialog.Popup>
        </Dialog.Viewport>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function DialogForm<Result>(props: FormProps<Result> & { close: () => void }): ReactNode {
  const { submit, look = "primary", act, outcome, close, children } = props;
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
      onSubmit={(event) => {
        event.preventDefault();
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
        <Button type="submit" look={look} busy={action.isPending}>
          {submit}
        </Button>
      </div>
    </form>
  );
}
