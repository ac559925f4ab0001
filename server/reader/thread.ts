import { parentPort } from "node:worker_threads";
import { read, type Job } from "./read";

// The reader's thread. An error ends it, which the reader takes for the answer.

parentPort?.on("message", (job: Job) => parentPort?.postMessage(read(job)));
