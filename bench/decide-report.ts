import { benchDecide, benchPayment } from "./decide";

const TARGET = 5;

const { requests, allowed, microseconds, ratio, splitRatio } = benchDecide();
const time = (figure: number): string => `${figure.toFixed(1)} µs`;

console.log(`All agree on ${requests} requests, of which ${allowed} are allowed. CPU time for a decision:`);
console.table({
  Countersign: { "100 rules": time(microseconds.countersign) },
  Microsoft: { "100 rules": time(microseconds.microsoft), "an engine a tool": time(microseconds.microsoftSplit) },
  Cedar: { "100 rules": time(microseconds.cedar), "an engine a tool": time(microseconds.cedarSplit) },
});
console.log(`${ratio >= TARGET ? "ok" : "MISSED"}: ${ratio.toFixed(1)}x the faster peer (at least ${TARGET}x)`);
console.log(`With an engine for each tool: ${splitRatio.toFixed(2)}x the faster peer`);
console.log(`A payment with a traced target, an effect and an invariant: ${time(benchPayment())}`);
if (ratio < TARGET) process.exitCode = 1;
