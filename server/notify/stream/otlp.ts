import { promisify } from "node:util";
import { gzip } from "node:zlib";
import protobuf from "protobufjs";
import { z } from "zod";
import type { Stream } from "../../settings/streams";
import type { Post } from "../post";
import type { StreamRecord } from "./record";

/** The fields of OTLP's logs service that are used here, under their numbers. */
const { root } = protobuf.parse(`syntax = "proto3";
  message Request { repeated ResourceLogs resourceLogs = 1; }
  message ResourceLogs { Resource resource = 1; repeated ScopeLogs scopeLogs = 2; }
  message Resource { repeated Attribute attributes = 1; }
  message ScopeLogs { Scope scope = 1; repeated LogRecord logRecords = 2; }
  message Scope { string name = 1; }
  message LogRecord {
    fixed64 timeUnixNano = 1; int32 severityNumber = 2; string severityText = 3; Value body = 5;
    repeated Attribute attributes = 6; fixed64 observedTimeUnixNano = 11; string eventName = 12;
  }
  message Attribute { string key = 1; Value value = 2; }
  message Value { oneof value { string stringValue = 1; bool boolValue = 2; int64 intValue = 3; List arrayValue = 5; } }
  message List { repeated Value values = 1; }
  message Response { PartialSuccess partialSuccess = 1; }
  message PartialSuccess { int64 rejectedLogRecords = 1; }`);
const [REQUEST, RESPONSE] = [root.lookupType("Request"), root.lookupType("Response")];

const PROTOBUF = "application/x-protobuf";
const INFO = { severityNumber: 9, severityText: "INFO" };
const WARN = { severityNumber: 13, severityText: "WARN" };
const TROUBLE = ["held", "denied", "halted", "rejected", "expired", "failed", "unknown", "revoked", "closed"];

type Collector = Extract<Stream, { id: "stream-otlp" }>;
type Plain = string | number | boolean | string[];

// In OTLP's JSON, which is also what the encoder takes: a 64-bit integer is a decimal string.
function valueOf(value: Plain): object {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(valueOf) } };
  if (typeof value === "string") return { stringValue: value };
  return typeof value === "number" ? { intValue: String(value) } : { boolValue: value };
}

const nanosecondsOf = (time: string): string => `${Date.parse(time)}000000`;

function attributesOf(values: Record<string, Plain | null>, nameOf = (key: string) => key): object[] {
  return Object.entries(values).flatMap(([key, value]) =>
    value === null ? [] : [{ key: nameOf(key), value: valueOf(value) }],
  );
}

function logRecordOf({ time, ...record }: StreamRecord, now: string): object {
  const { type, status, says, reason, hash } = record;
  const nameOf = (key: string): string => `countersign.${key.replace(/[A-Z]/g, (big) => `_${big.toLowerCase()}`)}`;
  return {
    timeUnixNano: nanosecondsOf(time),
    observedTimeUnixNano: nanosecondsOf(now),
    ...(type === "halt.issued" || TROUBLE.includes(status ?? "") ? WARN : INFO),
    eventName: `countersign.${type}`,
    body: valueOf([type, status, says ?? reason].filter(Boolean).join(": ")),
    attributes: [...attributesOf(record, nameOf), ...attributesOf({ "log.record.uid": hash })],
  };
}

export async function otlpRequest(collector: Collector, records: StreamRecord[], now: string): Promise<Post> {
  const scopeLogs = [{ scope: { name: "countersign" }, logRecords: records.map((one) => logRecordOf(one, now)) }];
  const request = { resourceLogs: [{ resource: { attributes: attributesOf(collector.resource) }, scopeLogs }] };
  const isJson = collector.protocol === "http/json";
  const body = isJson ? JSON.stringify(request) : REQUEST.encode(REQUEST.fromObject(request)).finish();
  return {
    url: collector.url,
    headers: {
      ...collector.headers,
      "content-type": isJson ? "application/json" : PROTOBUF,
      ...(collector.gzip && { "content-encoding": "gzip" }),
    },
    body: new Uint8Array(collector.gzip ? await promisify(gzip)(body) : Buffer.from(body)),
    rejectedIn,
  };
}

const partialSuccess = z.object({ partialSuccess: z.object({ rejectedLogRecords: z.coerce.number() }) });

/** A collector answers 200 also when it has thrown some records away. Any other body says that it has not. */
async function rejectedIn(response: Response): Promise<number> {
  const bytes = Buffer.from(await response.arrayBuffer());
  try {
    const answer: unknown = response.headers.get("content-type")?.startsWith(PROTOBUF)
      ? RESPONSE.toObject(RESPONSE.decode(bytes), { longs: String })
      : JSON.parse(bytes.toString());
    return partialSuccess.parse(answer).partialSuccess.rejectedLogRecords;
  } catch {
    return 0;
  }
}
