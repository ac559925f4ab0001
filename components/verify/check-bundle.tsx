import { FileUp, ShieldCheck } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { useMemory } from "@/components/witness/memory";
import { Button } from "@/components/ui/button";
import { CodeField, fieldsOf, TextField } from "@/components/ui/field";
import { FileButton } from "@/components/ui/file-button";
import { Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { Failure } from "@/components/ui/states";
import type { Job } from "./job";
import { Progress } from "./progress";
import { WHOLE_LEDGER_HREF } from "./request";
import { Result } from "./result";
import { readTrust } from "./trust";
import { useVerification } from "./verification";

type Props = { source: Job["source"] | undefined; onPick: (files: File[]) => void };

export function CheckBundle({ source, onPick }: Props): ReactNode {
  const verification = useVerification();
  const { job, outcome } = verification;
  const form = useRef<HTMLFormElement>(null);
  const since = useRef<HTMLTextAreaElement>(null);
  const [slip, setSlip] = useState<unknown>();
  const { kept } = useMemory();

  function verify(): void {
    if (!form.current) return;
    try {
      const trust = readTrust(fieldsOf(form.current));
      setSlip(undefined);
      if (kept && trust.since === kept.note.trim())
        trust.kept = { origin: kept.note.split("\n")[0] ?? "", size: kept.size, root: kept.root };
      if (source) verification.start({ source, trust, keep: true });
    } catch (error) {
      setSlip(error);
    }
  }
  const submit = useEffectEvent(() => form.current?.requestSubmit());
  useEffect(() => submit(), [source]);

  const isCurrent = source !== undefined && job?.source === source && !slip;
  // What lies below a result waits for it, and so is not pushed away.
  const isAwaited = source !== undefined && !slip && (!isCurrent || verification.progress !== undefined);
  return (
    <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-8 lg:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="flex flex-col gap-6">
        <Failure error={slip} />
        {isCurrent && <Progress verification={verification} />}
        {isCurrent && outcome && <Result job={job} outcome={outcome} />}
        <div
          hidden={isAwaited}
          className={`flex flex-col items-center gap-3 rounded-lg border border-dashed border-edge px-4 text-center ${source ? "py-5" : "py-20"}`}
        >
          <p className="font-medium">Drop {source ? "another" : "a"} bundle anywhere on this page</p>
          <FileButton look={source ? "plain" : "primary"} onPick={onPick}>
            <FileUp />
            Choose a bundle
          </FileButton>
          <p className="text-sm text-muted">
            <code className="font-mono">countersign export</code> makes one. With an account, you can{" "}
            <Link href={WHOLE_LEDGER_HREF} className="link">
              verify this server’s ledger
            </Link>
            .
          </p>
        </div>
      </div>
      <div className={isAwaited ? "max-lg:hidden" : ""}>
        <Section
          title="What you trust"
          lead="Anyone can make a ledger. Give what you know from elsewhere to show that this is the right one. Its owner finds the key and the fingerprint under Settings → Server."
        >
          <form
            ref={form}
            className="card flex flex-col gap-4 p-4"
            onSubmit={(event) => {
              event.preventDefault();
              verify();
            }}
          >
            <TextField label="Server’s key" name="vkey" spellCheck={false} hint="Shows which server made the bundle." />
            <TextField
              label="First owner’s fingerprint"
              name="owner"
              spellCheck={false}
              hint="Exposes a forged signer."
            />
            <CodeField
              ref={since}
              label="Earlier checkpoint"
              name="since"
              rows={5}
              hint="Exposes a history that was rewritten and signed again."
            />
            {kept && (
              <Button
                size="small"
                onClick={() => since.current?.setRangeText(kept.note, 0, since.current.value.length)}
              >
                Use the one that this browser kept
              </Button>
            )}
            <Button type="submit" disabled={!source}>
              <ShieldCheck />
              Verify with these
            </Button>
          </form>
        </Section>
      </div>
    </div>
  );
}
