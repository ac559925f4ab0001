import { parentPort } from "node:worker_threads";
import { readyBlob } from "@/lib/log/entry";
import { compressed } from "../ithz/compression";
import { read, type Job, type Reading } from "./read";

// The reader's thread. An error ends it, which the reader takes for the answer.

/** The text's blob is hashed and compressed here too, since every other caller waits for a commit. */
function withBlob(reading: Reading): Reading {
  const { value, prepared } = reading;
  const blob = readyBlob(typeof value === "object" && "result" in value ? value.result : prepared.text);
  return { ...reading, blob: { ...blob, stored: compressed(blob.text).toString("base64") } };
}

parentPort?.on("message", (job: Job) => parentPort?.postMessage(withBlob(read(job))));
