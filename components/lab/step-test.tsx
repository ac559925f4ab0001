import { useMutation } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { addTest, NOT_REPRODUCED } from "@/components/editor/add-test";
import type { Draft } from "@/components/editor/drafts";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Failure } from "@/components/ui/states";
import { adjust } from "./address";
import { ask } from "./worker/client";
import type { Place } from "./worker/protocol";

/** Adds what the stateful gate said of a call to the pack's tests, and opens the editor there. */
export function StepTest({ at, draft }: { at: Place & { step: number }; draft: Draft }): ReactNode {
  const making = useMutation({
    mutationFn: async () => {
      const { test, reproduces } = await ask("testOf", at);
      draft.set(...(await addTest(draft.text, test)));
      if (reproduces) adjust({ edit: true });
      return reproduces;
    },
  });
  return (
    <>
      <Button className="self-start" busy={making.isPending} onClick={() => making.mutate()}>
        <FlaskConical />
        Make it a test
      </Button>
      <Failure error={making.error} />
      {making.data === false && (
        <Notice tone="wait" role="status">
          It was added to the pack. {NOT_REPRODUCED}
        </Notice>
      )}
    </>
  );
}
