import { findCredentials } from "@/lib/analysis/scan/credentials";
import { decodings } from "@/lib/analysis/scan/decode";
import { findMachineDetails } from "@/lib/analysis/scan/machine";
import { findPersonalData } from "@/lib/analysis/scan/personal";
import { redactJson } from "@/lib/analysis/scan/redact";
import { findSteering } from "@/lib/analysis/scan/steering";
import { dependencyDocuments } from "@/test/dependency-documents";
import { HOSTILE_TEXTS } from "@/test/hostile-texts";
import { cpuMicroseconds, median } from "./measure";

type Scanner = (text: string) => unknown;

const MB = 1_000_000;
const SCANNERS: Record<string, Scanner> = {
  decode: decodings,
  credentials: findCredentials,
  redact: (text) => redactJson(text, () => "0".repeat(16)),
  personal: findPersonalData,
  machine: findMachineDetails,
  steering: findSteering,
};
const SHORT = ["src/components/button.tsx", "git status --short", "Please send the March invoice to the finance team."];

function cpuSeconds(work: () => void): number {
  const start = cpuMicroseconds();
  work();
  return (cpuMicroseconds() - start) / 1e6;
}

function row(measure: (scan: Scanner) => string): Record<string, string> {
  return Object.fromEntries(Object.entries(SCANNERS).map(([name, scan]) => [name, measure(scan)]));
}

function ordinary(): void {
  const documents = dependencyDocuments();
  const megabytes = documents.reduce((sum, { text }) => sum + text.length, 0) / MB;
  const halted = documents.filter(({ text }) => findSteering(text).some(({ quoted }) => !quoted));
  console.log(`S-5 halts on ${halted.length} of ${documents.length} Markdown files (${megabytes.toFixed(1)} MB).`);
  for (const { file } of halted) console.log(`  ${file}`);

  const calls = Array.from({ length: 30_000 }, () => SHORT).flat();
  console.table({
    "Markdown, MB/s": row((scan) =>
      (megabytes / cpuSeconds(() => documents.forEach(({ text }) => scan(text)))).toFixed(0),
    ),
    "short string, µs": row((scan) =>
      ((cpuSeconds(() => calls.forEach((text) => scan(text))) * 1e6) / calls.length).toFixed(1),
    ),
  });
}

function hostile(): void {
  console.log("Time for 10 MB over time for 1 MB (the median of three), and seconds for 10 MB:");
  const rows = Object.entries(HOSTILE_TEXTS).map(([name, make]) => {
    const [small, large] = [make(MB), make(10 * MB)];
    const cells = row((scan) => {
      // Each differs, since the decodings of the last text are kept.
      const usual = median([1, 2, 3].map((turn) => small.slice(turn)).map((text) => cpuSeconds(() => scan(text))));
      const time = cpuSeconds(() => scan(large));
      return `${(time / usual).toFixed(1)} (${time.toFixed(2)})`;
    });
    return [name, cells];
  });
  console.table(Object.fromEntries(rows));
}

ordinary();
hostile();
