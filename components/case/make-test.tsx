import { useMutation } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { ProposeDialog } from "@/components/constitution/propose-dialog";
import { addTest, NOT_REPRODUCED } from "@/components/editor/add-test";
import { AMENDMENT, changeDraft, type Originals } from "@/components/editor/drafts";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/layout";
import { Notice } from "@/components/ui/notice";
import { Failure } from "@/components/ui/states";

export function MakeTest({ id }: { id: string }): ReactNode {
  const making = useMutation({
    mutationFn: async () => {
      const { pack, test, reproduces } = await client.call("getCaseTest", { id });
      const { packs } = await client.call("getConstitution");
      const originals: Originals = (wanted) => packs.find(({ name }) => name === wanted)?.source;
      // Tests gather in one draft, so several cases can be signed together.
      await changeDraft(AMENDMENT, pack, originals, (text) => addTest(text, test));
      return reproduces;
    },
  });
  const button = (
    <Button busy={making.isPending} onClick={() => making.mutate()}>
      <FlaskConical />
      Make it a test
    </Button>
  );
  return (
    <Section title="Test" lead="Keep this verdict as a test in its pack, with no secret." actions={button}>
      <Failure error={making.error} />
      {making.isSuccess && (
        <ProposeDialog onClose={making.reset}>
          <Notice tone={making.data ? "neutral" : "wait"}>
            {making.data ? "The test is at the end. Read it first: whoever sees the pack will see it." : NOT_REPRODUCED}
          </Notice>
        </ProposeDialog>
      )}
    </Section>
  );
}
