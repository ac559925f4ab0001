import { expect, it } from "vitest";
import { readStreams } from "./streams";

const ENDPOINT = { OTEL_EXPORTER_OTLP_ENDPOINT: "http://collector.example:4318" };
const ON = { ...ENDPOINT, COUNTERSIGN_STREAM_OTLP: "on" };

it("reads none of OpenTelemetry's variables until it is told to", () => {
  expect(readStreams({ ...ENDPOINT, OTEL_LOGS_EXPORTER: "otlp", OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" })).toEqual([]);
  expect(readStreams(ON)).toMatchObject([{ url: "http://collector.example:4318/v1/logs", protocol: "http/protobuf" }]);
});

it("lets the variables for logs win, and takes their endpoint as it is", () => {
  const [stream] = readStreams({
    ...ON,
    OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: "https://logs.example/in",
    OTEL_EXPORTER_OTLP_HEADERS: "other=1",
    OTEL_EXPORTER_OTLP_LOGS_HEADERS: "A = x%2Cy, b=z=",
    OTEL_RESOURCE_ATTRIBUTES: "service.name=lost,team=red",
    OTEL_SERVICE_NAME: "gate",
  });
  expect(stream).toMatchObject({ url: "https://logs.example/in", resource: { "service.name": "gate", team: "red" } });
  expect(stream).toHaveProperty("headers", { a: "x,y", b: "z=" });
});

it.each([
  ["COUNTERSIGN_STREAM_OTLP", "hidden"],
  ["COUNTERSIGN_STREAM_URL", "https://example.com/hidden"],
  ["OTEL_EXPORTER_OTLP_ENDPOINT", ""],
  ["OTEL_EXPORTER_OTLP_PROTOCOL", "grpc"],
  ["OTEL_EXPORTER_OTLP_HEADERS", "hidden"],
  ["OTEL_EXPORTER_OTLP_HEADERS", "a=hidden%"],
  ["OTEL_EXPORTER_OTLP_HEADERS", "a=hidden%0Ab"],
  ["OTEL_EXPORTER_OTLP_LOGS_CLIENT_KEY", "/hidden.pem"],
])("refuses %s=%s by its name alone", (name, value) => {
  const read = () => readStreams({ ...ON, [name]: value });
  expect(read).toThrow(name);
  expect(read).not.toThrow("hidden");
});
