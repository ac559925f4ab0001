import type { Method, Progress, Reply, Requests } from "./protocol";

const listeners = new Map<number, (reply: Reply) => void>();
let worker: Worker | undefined;
let asked = 0;

function start(): Worker {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.addEventListener("message", ({ data }: MessageEvent<Reply>) => listeners.get(data.id)?.(data));
  started.addEventListener("error", () => {
    const fault = { message: "The lab's worker has stopped. Reload the page." };
    for (const [id, listener] of listeners) listener({ id, fault });
    stopWorker();
  });
  return started;
}

/** Frees all that the worker holds. The next question starts another. */
export function stopWorker(): void {
  worker?.terminate();
  worker = undefined;
  listeners.clear();
}

export function ask<M extends Method>(
  method: M,
  input: Parameters<Requests[M]>[0],
  onProgress?: (progress: Progress) => void,
): Promise<ReturnType<Requests[M]>> {
  const id = ++asked;
  return new Promise((resolve, reject) => {
    listeners.set(id, (reply) => {
      if ("progress" in reply) {
        onProgress?.(reply.progress);
        return;
      }
      listeners.delete(id);
      if ("fault" in reply) reject(new Error(reply.fault.message));
      else resolve(reply.output as ReturnType<Requests[M]>);
    });
    worker ??= start();
    worker.postMessage({ id, method, input });
  });
}
