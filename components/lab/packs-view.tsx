import type { ReactNode } from "react";
import type { Draft } from "@/components/editor/drafts";
import { PackEditor } from "@/components/editor/pack-editor";
import { Proposing } from "./proposing";

export function PacksView({ draft }: { draft: Draft }): ReactNode {
  return (
    <div className="flex max-w-4xl flex-col gap-5">
      <div>
        <h2 className="text-xl font-semibold tracking-tight">Packs</h2>
        <p className="mt-1 text-muted">
          Open a pack, change it, and watch its tests. Signed in, you can also back-test it and propose it.
        </p>
      </div>
      <PackEditor draft={draft}>
        <Proposing draft={draft} />
      </PackEditor>
    </div>
  );
}
