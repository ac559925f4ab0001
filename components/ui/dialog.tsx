import { useEffect, useEffectEvent, useRef, useState, type ReactElement, type ReactNode } from "react";
import { useAct } from "@/components/api/queries";
import { messageOf } from "@/lib/base/errors";
import { Button, type Look } from "./button";
import { Snippet } from "./copy";
import { fieldsOf, type Fields } from "./field";
import { leaveBehind } from "./left-behind";
import { Modal, Outcome, type Framing } from "./modal";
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

/** One opening of a dialog. It outlives the component, so that an act which is under way can still report. */
type Live = {
  stage: "closed" | "asking" | "acting" | "shown";
  isGone: boolean;
  typed: string;
  path?: string;
  shown?: ReactNode;
};

const opening = (isOpen: boolean): Live => ({
  ...(isOpen ? { stage: "asking", path: location.pathname } : { stage: "closed" }),
  isGone: false,
  typed: "",
});

const OVERTAKEN =
  "What this was about changed while it was open, so nothing was done in your name. The page shows how it stands now.";

/** A dialog opens from its own button. The palette instead mounts it open, and takes it away when it closes. */
export type Opener = { trigger: ReactElement; onClose?: never } | { trigger?: never; onClose: () => void };

/**
 * A question that ends in one act. A refusal is shown beside what was typed, which stays. If the row that holds it goes
 * away meanwhile, the person is told, and keeps what they typed.
 */
export function FormDialog<Result>(props: FormProps<Result> & Framing & Opener): ReactNode {
  const { trigger, onClose, title, lead, wide, act, ...form } = props;
  const [open, setOpen] = useState(!trigger);
  const live = useRef(opening(!trigger));

  function change(next: boolean): void {
    live.current = opening(next);
    if (onClose) onClose();
    else setOpen(next);
  }

  const leave = useEffectEvent(() => {
    const { stage, typed, shown, path } = live.current;
    live.current.isGone = true;
    if (location.pathname !== path) return;
    if (stage === "shown") leaveBehind({ title, lead: "It is done.", body: shown });
    if (stage === "asking") leaveBehind({ title, lead: OVERTAKEN, body: <Typed text={typed} /> });
  });
  useEffect(() => {
    live.current.isGone = false;
    return () => leave();
  }, []);

  async function run(fields: Fields): Promise<Result> {
    const mine = live.current;
    const isUnseen = (): boolean => mine.isGone || mine !== live.current;
    mine.stage = "acting";
    try {
      const result = await act(fields);
      mine.shown = form.outcome?.(result);
      mine.stage = mine.shown ? "shown" : "closed";
      if (mine.shown && isUnseen()) leaveBehind({ title, lead: "It is done.", body: mine.shown });
      return result;
    } catch (error) {
      mine.stage = "asking";
      if (mine.isGone) leaveBehind({ title, lead: messageOf(error), body: <Typed text={mine.typed} /> });
      throw error;
    }
  }

  // Escape must not discard a key that is shown once, or one that is on its way.
  function ask(next: boolean): void {
    if (!["acting", "shown"].includes(live.current.stage)) change(next);
  }

  return (
    <Modal trigger={trigger} title={title} lead={lead} wide={wide} open={open} onOpenChange={ask}>
      <DialogForm {...form} act={run} onType={(text) => (live.current.typed = text)} close={() => change(false)} />
    </Modal>
  );
}

function Typed({ text }: { text: string }): ReactNode {
  return text && <Snippet label="What you typed" text={text} />;
}

function DialogForm<Result>(
  props: FormProps<Result> & { onType: (text: string) => void; close: () => void },
): ReactNode {
  const { submit, look = "primary", disabled, act, outcome, onType, close, children } = props;
  const action = useAct(act);
  const shown = action.isSuccess && outcome?.(action.data);
  if (shown) return <Outcome close={close}>{shown}</Outcome>;
  return (
    <form
      className="flex flex-col gap-4"
      onInput={({ currentTarget }) => {
        const areas = currentTarget.querySelectorAll<HTMLInputElement>("textarea, input:not([type]), input[type=text]");
        onType([...areas].flatMap(({ value }) => value || []).join("\n"));
      }}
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
