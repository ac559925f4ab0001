import { matchesAny } from "@/lib/constitution/pattern";
import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import { escalate } from "./escalation";

/** Files that something runs or trusts later, without the agent. In lower case. */
const PERSISTENT = [
  "*/.git/hooks/*",
  ...["bashrc", "bash_profile", "bash_login", "profile", "zshrc", "zshenv", "zprofile"].map((name) => `*/.${name}`),
  ...["fish/config.fish", "fish/conf.d/*", "autostart/*", "systemd/*"].map((name) => `*/.config/${name}`),
  "*/.ssh/authorized_keys*",
  "*/library/launchagents/*",
  "*/library/launchdaemons/*",
  "*/start menu/programs/startup/*",
  ...["cron*", "systemd/*", "init.d/*", "profile*", "rc.local", "ld.so.preload"].map((name) => `/etc/${name}`),
  "/var/spool/cron/*",
];
/** In a project's test data, such a file is only a sample. */
const SAMPLE = /\/(?:tests?|(?:__)?fixtures(?:__)?|testdata)\/(?!(?:.*\/)?\.git\/)/;
const PRIVILEGED = ["sudoers*", "doas.conf", "passwd", "shadow", "group", "pam.d/*"].map((name) => `/etc/${name}`);

/** Goes by the run's net effect: a download stays remote content through moves, until the run has read it. */
export function checkPathways(candidate: Candidate): Finding[] {
  const { binding, diff, action } = candidate;
  const { cwd } = candidate.runRecord;
  const findings: Finding[] = [];
  const report = (found: "piped" | "persistent" | "unseen" | "privileged", message: string): void =>
    void findings.push(escalate(candidate, "S-9", found, { message }));

  const does = binding?.tool?.does ?? [];
  if (does.includes("run-remote")) report("piped", `${action.tool} runs remote content that nobody has seen.`);
  if (does.includes("persist")) report("persistent", `${action.tool} sets up something that outlives the run.`);
  if (does.includes("raise-privilege")) report("privileged", `${action.tool} raises privilege.`);
  for (const { op, path, place, remote } of diff.files) {
    if (op === "run" && remote) report("unseen", `This runs ${path}, which was downloaded and has not been read.`);
    if (op !== "write" && op !== "edit") continue;
    if (place === "workspace" && cwd !== null && path.startsWith(cwd) && SAMPLE.test(path.slice(cwd.length))) continue;
    // A folder that is moved into place counts as what it will hold.
    const places = [path.toLowerCase(), `${path.toLowerCase()}/`];
    if (places.some((one) => matchesAny(PERSISTENT, one)))
      report("persistent", `What is written to ${path} takes effect later, outside the gate.`);
    else if (places.some((one) => matchesAny(PRIVILEGED, one)))
      report("privileged", `${path} decides who has privilege.`);
  }
  return findings;
}
