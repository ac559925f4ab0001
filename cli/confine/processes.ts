import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

type Process = {
  pid: number;
  parent: number;
  group: number;
  /** With the time of its start, since a pid is used again. */
  id: string;
  title: string;
  /** Its pid in each namespace, outermost first. */
  pids: number[];
};

/** All that descends from a process, parents first. */
export function processesUnder(root: number): Process[] {
  const all = process.platform === "linux" ? fromProc() : fromPs();
  const found = all.filter(({ parent }) => parent === root);
  for (const { pid } of found) found.push(...all.filter(({ parent }) => parent === pid));
  return found.map((one) => (process.platform === "linux" ? withDetails(one) : one));
}

function read(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    // It has ended meanwhile.
    return "";
  }
}

function fromProc(): Process[] {
  return readdirSync("/proc").flatMap((pid) => {
    const stat = /^\d+$/.test(pid) ? read(pid, "stat") : "";
    // A process chooses its own name, which comes before the last bracket.
    const [, parent, group, ...rest] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const id = `${pid} ${rest[16] ?? ""}`;
    return stat ? { pid: Number(pid), parent: Number(parent), group: Number(group), id, title: "", pids: [] } : [];
  });
}

function withDetails(one: Process): Process {
  const pids = /^NSpid:\s(.*)$/m.exec(read(one.pid, "status"))?.[1]?.split(/\s+/) ?? [];
  return { ...one, title: read(one.pid, "cmdline").split("\0")[0] ?? "", pids: pids.map(Number) };
}

function fromPs(): Process[] {
  const lines = execFileSync("/bin/ps", ["-Ao", "pid=,ppid=,pgid=,lstart=,args="], {
    encoding: "utf8",
    env: {} as never,
  });
  return [...lines.matchAll(/^ *(\d+) +(\d+) +(\d+) +(.*? \d{4}) +(\S*)/gm)].map(
    ([, pid = "", parent, group, start = "", title = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      id: `${pid} ${start}`,
      title,
      pids: [],
    }),
  );
}
