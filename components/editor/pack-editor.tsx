import { lazy, Suspense, type ReactNode } from "react";
import { Loading } from "@/components/ui/states";
import type { EditorProps } from "./editor";

const Editor = lazy(() => import("./editor"));

/** The one editor of packs. CodeMirror and the core are fetched when it is first shown. */
export function PackEditor(props: EditorProps): ReactNode {
  return (
    <Suspense fallback={<Loading />}>
      <Editor {...props} />
    </Suspense>
  );
}
