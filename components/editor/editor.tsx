import { Download, FileUp, RotateCcw, Undo2 } from "lucide-react";
import { useId, useMemo, useRef, useState, type ReactNode } from "react";
import { parseDocument } from "yaml";
import { TestResults } from "@/components/motions/test-results";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Capped } from "@/components/ui/capped";
import { download } from "@/components/ui/download";
import { FileButton } from "@/components/ui/file-button";
import { Notice } from "@/components/ui/notice";
import { Failure } from "@/components/ui/states";
import type { Shelf } from "@/lib/lab/setting";
import type { Mistake } from "@/lib/policy/pack-file";
import type { Checked } from "./check";
import { Code, type CodeHandle, type Mark } from "./code";
import { packNameIn, readPackFile, type Draft } from "./drafts";
import { usePacksInForce } from "./in-force";
import { OpenMenu } from "./open-menu";
import { hintAt } from "./schema-help";
import { useSettled } from "./settled";
import { useCheck } from "./use-check";

/** The build puts these in, from next.config.ts. */
const SHIPPED = (JSON.parse(process.env.LAB_FILES ?? "") as { packs: Shelf }).packs;

const KEYS = "Ctrl+Space completes a field, F8 goes to the next mistake, and Tab leaves the editor.";

function marksOf({ mistakes, warnings, tests = [] }: Checked): Mark[] {
  return [
    ...[...mistakes, ...tests.flatMap(({ failures }) => failures)].map((one): Mark => ({ ...one, severity: "error" })),
    ...warnings.map((one): Mark => ({ ...one, severity: "warning" })),
  ];
}

/** Its children are shown while the pack loads. */
export type EditorProps = { draft: Draft; children?: ReactNode };

export default function Editor({ draft, children }: EditorProps): ReactNode {
  const code = useRef<CodeHandle>(null);
  const hintId = useId();
  const { inForce } = usePacksInForce();
  const shelf = useMemo(() => ({ ...SHIPPED, ...inForce }), [inForce]);
  const settled = useSettled(draft.text);
  const check = useCheck(settled, shelf);
  const checked = check?.checked;
  const isCurrent = check?.text === draft.text;
  const isEmpty = draft.text.trim() === "";
  const marks = useMemo(
    () => (isEmpty ? [] : isCurrent && checked ? marksOf(checked) : undefined),
    [checked, isCurrent, isEmpty],
  );
  const [cursor, setCursor] = useState<number>();
  const document = useMemo(() => parseDocument(settled), [settled]);
  const [fileError, setFileError] = useState<unknown>();

  const name = packNameIn(draft.text);
  const file = `${name ?? "pack"}.yaml`;
  const [latest] = draft.others;
  const goTo = (line: number): void => code.current?.goTo(line);

  function open([picked]: File[]): void {
    setFileError(undefined);
    if (picked) readPackFile(picked).then(draft.open, setFileError);
  }

  return (
    <section aria-label="Pack editor" aria-busy={!isEmpty && !isCurrent} className="flex min-w-0 flex-col gap-3">
      <div className="@container flex flex-wrap items-center gap-1">
        <p className="min-w-0 grow basis-full pr-2 font-mono text-sm font-medium wrap-anywhere @sm:basis-auto">
          {file}
        </p>
        <OpenMenu draft={draft} inForce={inForce} shipped={SHIPPED} />
        <FileButton look="quiet" onPick={open}>
          <FileUp />
          <span className="@max-xl:sr-only">Choose a file</span>
        </FileButton>
        <Button look="quiet" disabled={!draft.isEdited} onClick={draft.reset}>
          <RotateCcw />
          <span className="@max-xl:sr-only">Reset</span>
        </Button>
        <Button
          look="quiet"
          disabled={isEmpty}
          onClick={() => download(file, new Blob([draft.text], { type: "application/yaml" }))}
        >
          <Download />
          <span className="@max-xl:sr-only">Download</span>
        </Button>
      </div>
      <Failure error={fileError} />
      {draft.isUnsaved && (
        <Notice tone="wait">This browser will not store the draft. Download it before you leave.</Notice>
      )}
      {draft.isStale && (
        <Notice tone="wait">
          The pack {name} has changed since this draft was begun. Signing it may undo that change.
        </Notice>
      )}
      {!draft.isEdited && latest && (
        <Button size="small" className="self-start" onClick={() => draft.restore(latest)}>
          <Undo2 />
          Bring back your draft
        </Button>
      )}
      <Code
        ref={code}
        text={draft.text}
        at={draft.at}
        marks={marks}
        describedBy={hintId}
        onChange={draft.set}
        onMove={setCursor}
      />
      <p id={hintId} className="-mt-1.5 min-h-8 text-xs wrap-anywhere text-muted">
        {(cursor !== undefined && hintAt(document, cursor)) || <span className="pointer-coarse:hidden">{KEYS}</span>}
      </p>
      <Failure error={check?.error} />
      {checked && <Lines tone="stop" noun="mistake" lines={checked.mistakes} goTo={goTo} />}
      {checked && <Lines tone="wait" noun="warning" lines={checked.warnings} goTo={goTo} />}
      {checked?.tests && <TestResults results={checked.tests} goTo={goTo} />}
      {checked?.tests && children}
    </section>
  );
}

type LinesProps = { tone: "stop" | "wait"; noun: string; lines: Mistake[]; goTo: (line: number) => void };

function Lines({ tone, noun, lines, goTo }: LinesProps): ReactNode {
  if (lines.length === 0) return null;
  return (
    <Notice tone={tone} role={tone === "stop" ? "alert" : "status"}>
      <div className="flex flex-col gap-1">
        <Capped items={lines} first={10} noun={noun}>
          {({ line, message }, index) => (
            <p key={index}>
              <button type="button" className="link font-semibold" onClick={() => goTo(line)}>
                Line {line}
              </button>
              : <AgentText text={message} />
            </p>
          )}
        </Capped>
      </div>
    </Notice>
  );
}
