import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { urlTransport, type Source } from "../gateway/upstream";
import { logLine } from "../log";
import { concealer } from "../settings/upstream-secrets";
import type { UpstreamSettings } from "../settings/upstreams-file";
import type { SignIn } from "./sign-in";

/** Starting and listing together stay under a client's timeout of a minute. */
const ANSWER_MS = 20_000;

export function sourceOf({ name, reach, secrets }: UpstreamSettings, signIn?: SignIn): Required<Source> {
  const conceal = <T>(said: T): T => concealer([...secrets, ...(signIn?.secrets ?? [])])(said);
  function open(): Transport {
    if ("url" in reach) return urlTransport(reach.url, reach.headers, signIn?.forTransport());
    // Of the server's own environment, the SDK passes on only PATH, HOME and the like.
    const transport = new StdioClientTransport({ ...reach, stderr: "pipe" });
    createInterface(transport.stderr as Readable).on("line", (line) =>
      logLine("debug", `upstream ${name}`, conceal(line)),
    );
    return transport;
  }
  return { name, server: name, open, conceal, answerMs: ANSWER_MS };
}
