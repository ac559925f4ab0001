import { useEffect, useEffectEvent, useState } from "react";
import {
  AMENDMENT,
  openDraft,
  originalsOn,
  packNameIn,
  readPackFile,
  useDraft,
  type Draft,
} from "@/components/editor/drafts";
import { useSettled } from "@/components/editor/settled";
import { useDrop } from "@/components/ui/drop";
import { OWN_LINK, stored, storeIfAble } from "@/components/ui/storage";
import { MAX_PACK_CHARS } from "@/lib/base/limits";
import type { Shelf } from "@/lib/lab/setting";
import { adjust, readAddress, visit } from "./address";
import { editIn, fragmentOf } from "./pack-link";

export type LabDraft = Draft & {
  /** The pack that the view starts from. */
  pack: string;
  /** The edit once typing has paused. Undefined while the pack is unedited. */
  settled?: string;
  /** False until the edit in the link, if there is one, has been read. */
  isReady: boolean;
  error?: unknown;
};

export const isPackFile = ({ name }: File): boolean => /\.ya?ml$/i.test(name);

const slotOf = (pack: string, isDemo: boolean): string => (isDemo ? `demo ${pack}` : pack);

/** The draft of a demo's pack, of a replay's, or with no `pack` that of the Packs view. The first two are in the URL too. */
export function useLabDraft(
  pack: string | undefined,
  isDemo: boolean,
  shelves: { demos: Shelf; packs: Shelf },
  isLoading: boolean,
): LabDraft {
  const shelf = isDemo ? shelves.demos : shelves.packs;
  const slot = pack === undefined ? AMENDMENT : slotOf(pack, isDemo);
  const start = pack === undefined ? undefined : (shelf[pack] ?? "");
  const draft = useDraft(slot, originalsOn(shelf), start);
  const [isReady, setReady] = useState(false);
  const [error, setError] = useState<unknown>();
  const paused = useSettled(draft.text, `${String(isReady)} ${slot} ${start ?? ""}`);
  const settled = paused === start ? undefined : paused;

  const take = useEffectEvent((edit: { pack: string; text: string }) => {
    const { files } = readAddress(location.search);
    openDraft(slotOf(edit.pack, !files), edit.text, originalsOn(files ? shelves.packs : shelves.demos));
  });
  // A link to a step of an unedited demo must not be shown under this browser's own edit, which is put aside.
  const takeUnedited = useEffectEvent(() => {
    const { step, signed, present, edit } = readAddress(location.search);
    if (isDemo && draft.isEdited && !edit && (step !== undefined || signed !== undefined || present)) draft.reset();
  });
  useEffect(() => {
    // A draft remembers the pack that it was begun from, so the packs in force must be known.
    if (isLoading) return;
    function readLink(): void {
      const { hash } = location;
      void editIn(hash === stored(OWN_LINK) ? "" : hash, MAX_PACK_CHARS)
        .then((edit) => (hash === "" ? takeUnedited() : edit && take(edit)), setError)
        .finally(() => setReady(true));
    }
    readLink();
    window.addEventListener("hashchange", readLink);
    return () => window.removeEventListener("hashchange", readLink);
  }, [isLoading]);

  useEffect(() => {
    if (!isReady || pack === undefined) return;
    let current = true;
    void (settled === undefined ? Promise.resolve("") : fragmentOf(pack, settled)).then((fragment) => {
      if (!current) return;
      storeIfAble(OWN_LINK, fragment);
      if (fragment !== location.hash) history.replaceState(null, "", location.pathname + location.search + fragment);
    });
    return () => void (current = false);
  }, [isReady, pack, settled]);

  useDrop((files) => {
    const file = files.find(isPackFile);
    if (!file) return;
    setError(undefined);
    readPackFile(file).then((text) => {
      // A demo says nothing about a stranger's pack.
      if (pack === undefined || (isDemo && packNameIn(text) !== pack)) {
        openDraft(AMENDMENT, text, originalsOn(shelves.packs));
        if (files.every(isPackFile)) visit({ packs: true });
      } else {
        draft.open(text);
        adjust({ edit: true });
      }
    }, setError);
  });

  return { ...draft, pack: pack ?? "", settled, isReady, error };
}
