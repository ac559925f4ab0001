"use client";

import { useEffect, useMemo, type ReactNode } from "react";
import { usePacksInForce } from "@/components/editor/in-force";
import { DropVeil } from "@/components/ui/drop-veil";
import { useKeys } from "@/components/ui/keys";
import { Notice } from "@/components/ui/notice";
import { Failure, Loading } from "@/components/ui/states";
import type { Demo } from "@/lib/lab/demo/demo";
import { useAddress, visit } from "./address";
import { Contents } from "./contents";
import { DemoView } from "./demo-view";
import { useLabDraft } from "./pack-draft";
import { PacksView } from "./packs-view";
import { usePresenting } from "./presenting";
import { useTranscripts } from "./transcripts";
import { TranscriptsView } from "./transcripts-view";
import { stopWorker } from "./worker/client";

/** Packs are texts, by name. */
type Props = { demos: Demo[]; demoPacks: Record<string, string>; packs: Record<string, string> };

/** Three lanes and a panel need more room than the frame of the public pages gives. */
const WIDE = "xl:mx-[calc(50%-min(50vw-1.5rem,48rem))]";
const SCREEN = "fixed inset-0 overflow-y-auto bg-page px-4 py-5 md:px-8";

export function Lab({ demos, demoPacks, packs: shipped }: Props): ReactNode {
  const address = useAddress();
  const { inForce, isLoading, error } = usePacksInForce();
  const packs = useMemo(() => ({ ...shipped, ...inForce }), [shipped, inForce]);
  const transcripts = useTranscripts(packs, address);
  useEffect(() => stopWorker, []);

  const at = demos.findIndex(({ name }) => name === address?.demo);
  const demo = address?.files || address?.packs ? undefined : demos[Math.max(at, 0)];
  const { opened } = transcripts;
  const chosen = Object.keys(packs).find((name) => name === address?.pack) ?? opened?.pack;
  const pack = demo?.pack ?? (address?.files && opened?.runs ? chosen : undefined);
  const draft = useLabDraft(pack, demo !== undefined, { demos: demoPacks, packs }, isLoading);
  const present = demo !== undefined && address?.present === true;
  usePresenting(present);
  const turn = (by: number): void => visit({ demo: demos.at((Math.max(at, 0) + by) % demos.length)?.name, present });
  useKeys(demo ? { "[": () => turn(-1), "]": () => turn(1) } : {});

  return (
    <div className={present ? SCREEN : `flex gap-x-6 gap-y-6 max-xl:flex-col ${WIDE}`}>
      {!present && <Contents demos={demos} current={demo?.name} isPacks={address?.packs} />}
      <div className="flex min-w-0 flex-1 flex-col gap-5">
        <Failure error={draft.error ?? error} />
        {demo && at < 0 && address?.demo !== undefined && (
          <Notice tone="wait">This link names a demo that is not here, so the first one is shown.</Notice>
        )}
        {!address || !draft.isReady ? (
          <Loading />
        ) : demo ? (
          <DemoView key={demo.name} shelf={demoPacks} {...{ demo, address, draft }} onTurn={turn} />
        ) : address.packs ? (
          <PacksView draft={draft} />
        ) : (
          <TranscriptsView shelf={packs} {...{ transcripts, address, draft }} />
        )}
      </div>
      {transcripts.isDragging && <DropVeil>Drop to open in this browser</DropVeil>}
    </div>
  );
}
