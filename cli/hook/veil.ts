import { Redactor, type Call } from "@/lib/analysis/scan/redactor";
import { lazy } from "@/lib/base/search";
import type { Notice } from "@/lib/client/agent-run";
import type { Trace } from "@/lib/schema/records/memory";
import { seal } from "@/server/identity/sealing";

/** Most notices hold no secret, and are spared loading it. */
const crypto = lazy(() => process.getBuiltinModule("node:crypto"));

const derive = (key: string, use: string): Buffer => crypto().createHmac("sha256", key).update(use).digest();

export class Veil {
  readonly redactor: Redactor;

  /** With no key, the markers' tags are random. `call` is the one whose result is kept. */
  constructor(
    key: string | undefined,
    known: readonly Trace[],
    private readonly call?: Call,
  ) {
    const tagKey = lazy(() => key ?? crypto().randomUUID());
    this.redactor = new Redactor((secret) => derive(tagKey(), `tag\n${secret}`).toString("hex"), known);
  }

  /** A notice as it lies on disk: redacted. If that changed it, it has its original too, which only the server can open. */
  cover(notice: Notice, sealingKey: string | undefined): Notice {
    const redacted = this.redact(notice);
    const text = JSON.stringify(notice);
    if (sealingKey === undefined || JSON.stringify(redacted) === text) return redacted;
    return { ...redacted, sealed: seal(text, sealingKey) };
  }

  private redact(notice: Notice): Notice {
    const { redactor, call } = this;
    switch (notice.type) {
      case "instruction":
        return { ...notice, text: redactor.instruction(notice.text) };
      case "content": {
        const text = call ? redactor.outcome(notice.text, [], call)[0] : redactor.content(notice.text, notice.source);
        return { ...notice, text };
      }
      case "receipt": {
        const [result, [changes]] = redactor.outcome(notice.result, [notice.changes], call);
        return { ...notice, result, changes };
      }
      case "changes":
        return { ...notice, changes: redactor.content(notice.changes, "") };
    }
  }
}
