import { Refusal } from "@/lib/errors";

const PATIENCE_MS = 3000;

/** A database that hangs is as far away as one that refuses, and a probe must say so before its caller gives up. */
export function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Refusal("unavailable", "The database did not answer.")), PATIENCE_MS);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
