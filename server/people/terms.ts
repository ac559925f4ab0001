import type { Power } from "@/lib/people/kind";

/** What carrying a motion takes. */
export type Terms = {
  says: string;
  /** What it takes to make the motion. */
  power: Power;
  /** How many signatures carry it, and whose count: those who govern, unless said otherwise. */
  needed: number;
  counts?: Power;
  needsOwner?: boolean;
  passkeys?: boolean;
  /** This person's signature carries it alone. */
  concerns?: string;
};
