import type { Facts } from "./action";
import type { Decision } from "./decision";

/** The gate's own tool, by which `countersign run` asks whether its sandbox may connect to an `address`. */
export const CONNECT_TOOL = "countersign:connect";

/** The name of the run that a sandbox opens for itself. The ledger keeps only a hash of it. */
export const sandboxRunName = (token: string): string => `sandbox ${token}`;

/** Only the server sets this fact. It drops a caller's own. */
export const isConfined = (facts: Facts): boolean => facts.confined === true;

/** Nothing for an unconfined call that starts no program and touches no file, since no sandbox would bind it. */
export const confinementOf = (facts: Facts, { kind, diff }: Pick<Decision, "kind" | "diff">): boolean | undefined =>
  isConfined(facts) || (kind === "execute" || diff.files.length > 0 ? false : undefined);

export const describeConfinement = (confined: boolean): string =>
  confined
    ? "Confined: the agent runs in the sandbox of countersign run."
    : "Not confined: what this starts can reach all that its user can.";
