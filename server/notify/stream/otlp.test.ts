import { expect, it } from "vitest";
import { readStreams } from "../../settings/streams";
import { otlpRequest } from "./otlp";

// Both messages were serialised by the Python package opentelemetry-proto 1.45, the request from our JSON encoding.
const REQUEST =
  "CpADCh8KHQoMc2VydmljZS5uYW1lEg0KC2NvdW50ZXJzaWduEuwCCg0KC2NvdW50ZXJzaWduEtoCCcDErNI+/JgYEA0aBFdBUk4qIQofY2FzZS5kZWNpZGVkOiBoZWxkOiBaYWhsZSA1IOKCrDIVCg9jb3VudGVyc2lnbi5zZXESAhgAMhgKEGNvdW50ZXJzaWduLmhhc2gSBAoCYWIyIgoQY291bnRlcnNpZ24udHlwZRIOCgxjYXNlLmRlY2lkZWQyHAoSY291bnRlcnNpZ24uc3RhdHVzEgYKBGhlbGQyHgoRY291bnRlcnNpZ24ucnVsZXMSCSoHCgUKA1MtNDIZChNjb3VudGVyc2lnbi53YWl2ZXJzEgIqADIhChBjb3VudGVyc2lnbi5zYXlzEg0KC1phaGxlIDUg4oKsMhgKEmNvdW50ZXJzaWduLmVyYXNlZBICEAAyFgoObG9nLnJlY29yZC51aWQSBAoCYWJZALryBj/8mBhiGGNvdW50ZXJzaWduLmNhc2UuZGVjaWRlZA==";
const THREE_REJECTED = "0a07080312036f6c64";

const record = {
  seq: 0,
  hash: "ab",
  time: "2026-03-02T09:30:00.123Z",
  type: "case.decided",
  status: "held",
  rules: ["S-4"],
  waivers: [],
  says: "Zahle 5 €",
  ownerName: null,
  erased: false,
};
const [collector] = readStreams({
  COUNTERSIGN_STREAM_OTLP: "on",
  OTEL_EXPORTER_OTLP_ENDPOINT: "http://collector.example",
});

it("writes and reads the bytes that OpenTelemetry's own definitions do", async () => {
  const { body, headers, rejectedIn } = await otlpRequest(collector, [record], "2026-03-02T09:30:01.000Z");
  expect(Buffer.from(body).toString("base64")).toBe(REQUEST);
  expect(headers).toEqual({ "content-type": "application/x-protobuf" });
  expect(await rejectedIn(new Response(Buffer.from(THREE_REJECTED, "hex"), { headers }))).toBe(3);
  expect(await rejectedIn(new Response("", { headers }))).toBe(0);
});
