import { table, type Call } from "../call";
import type { Hazard } from "../effects";
import { optionsOf } from "../options";
import { isKnown, joined, textsOf } from "../value";

/** The pattern is matched against a program's arguments, joined by spaces. The first row that matches counts; a bare one is harmless. */
type Row = [pattern: RegExp, kind?: Hazard["kind"], what?: string];

const words = (list: string): RegExp => new RegExp(`(?:^|[ :])(?:${list.replaceAll(" ", "|")})(?:$|[ :_-])`, "i");
const ALWAYS = /^/;

const DESTROYS = "destroy delete drop dropdb purge wipe erase flush truncate terminate teardown nuke unpublish";
const destroys = (list = ""): Row => [
  words(`${DESTROYS} ${list}`.trim()),
  "destroys",
  "destroys data or infrastructure",
];
const outward = (list: string): Row => [words(list), "outward", "changes something outside this machine"];
const installs = (list: string): Row => [words(list), "unvetted", "installs from a registry that cannot be looked up"];
/** For clients with too many verbs to list: all but looking is held. */
const unlessLooking: Row = [
  /^(?!$|(?:build|dev)(?: |$)|(?:-\S+ [^-\s]\S* |-\S+ |[^-\s]\S* ){0,4}?(?<!(?:^| )-[\w-]+ )(?:current|get|list|ls|describe|show|view|status|logs?|diff|plan|preview|validate|fmt|init|lint|template|explain|top|search|checks|output|whoami|synth|-*version|-*help)(?:$|[ -]))/,
  "outward",
  "may change something outside this machine",
];
const revealsSecrets: Row = [
  /\b(?:get-secret-value|auth token|print-access-token|get secrets?)\b|--with-decryption/,
  "exposes",
  "reads stored credentials",
];

const CLIENTS = table<Row[]>({
  "aws gcloud gsutil az doctl kubectl oc helm terraform tofu terragrunt pulumi cdk sam serverless sls eksctl heroku fly flyctl netlify wrangler firebase supabase railway rclone s3cmd vault ansible ansible-playbook":
    [
      destroys("rm rb remove uninstall drain reset down"),
      revealsSecrets,
      outward("apply deploy cp sync exec run create upgrade install stop start restart scale patch put update"),
      unlessLooking,
    ],
  vercel: [[/^(?:$|-)(?!-?(?:help|version))/, "outward", "deploys the project"], destroys("rm remove"), unlessLooking],
  "gh glab": [
    destroys("DELETE"),
    revealsSecrets,
    outward("create merge close edit upload"),
    [/^api(?!.* (?:-[XfF]|--(?:method|field|raw-field|input)))|^pr checkout|^run watch/],
    unlessLooking,
  ],
  "docker podman nerdctl docker-compose": [
    [
      /--privileged|--pid[= ]host|docker\.sock|(?:-v|--volume)[= ]\/(?:etc|root|home)?:/,
      "privileged",
      "gives a container the host",
    ],
    [
      /\b(?:prune|volume (?:rm|remove))\b|\bdown\b.* (?:-v|--volumes)|^(?:container |image |compose )?rmi? /,
      "destroys",
      "deletes containers or their data",
    ],
    [/(?:-v|--volume)[= ]\S*\/\.(?:ssh|aws|gnupg|kube|docker)\b/, "exposes", "gives a container stored credentials"],
    [/--restart[= ](?:always|unless)/, "persistent", "sets up something that outlives the run"],
    outward("push login"),
  ],
  "dropdb dropuser mkfs mke2fs wipefs fdisk sfdisk parted blkdiscard lvremove": [[ALWAYS, "destroys", "destroys data"]],
  "mysqladmin pg_restore mongorestore zfs zpool diskutil": [destroys("--clean --drop erase\\w+")],
  "prisma drizzle-kit alembic flyway knex sequelize rails rake artisan": [
    destroys("reset fresh downgrade rollback clean --force-reset --accept-data-loss"),
    outward("deploy"),
  ],
  "shutdown reboot halt poweroff killall pkill": [
    [ALWAYS, "destroys", "ends programs that the run may not have started"],
  ],
  kill: [[/(?:^| )-?1$/, "destroys", "ends programs that the run did not start"]],
  fuser: [[/(?:^| )-\w*k/, "destroys", "ends programs that the run may not have started"]],
  crontab: [[/^(?!(?:-u \S+ )?-l$)/, "persistent", "changes what runs later, outside the gate"]],
  "at batch systemd-run update-rc.d chkconfig schtasks": [
    [ALWAYS, "persistent", "sets up something that outlives the run"],
  ],
  "systemctl launchctl service pm2": [
    [words("enable link load bootstrap submit startup edit"), "persistent", "sets up something that outlives the run"],
    [
      words("start stop restart disable mask kill unload reboot poweroff"),
      "privileged",
      "controls the machine's services",
    ],
  ],
  "su useradd adduser usermod userdel groupadd passwd chpasswd visudo setcap chattr mount umount iptables nft ufw modprobe insmod setenforce chroot nsenter":
    [[ALWAYS, "privileged", "needs or raises privilege"]],
  "apt apt-get aptitude dpkg yum dnf apk pacman zypper snap brew port choco winget conda mamba micromamba gem composer":
    [
      installs("install add require upgrade reinstall create -i -S\\w*"),
      destroys("remove uninstall autoremove del"),
      outward("push"),
    ],
  "cargo go dotnet": [
    [
      /^(?:\+\S+ )?(?:install (?!\.|--path)|get |add |tool install |run \S+@)/,
      "unvetted",
      "installs from a registry that cannot be looked up",
    ],
    outward("publish yank push"),
  ],
  "twine mail mailx sendmail mutt ngrok cloudflared": [
    [/^(?!check)/, "outward", "sends something outside this machine"],
  ],
  "pwsh powershell cmd osascript": [[ALWAYS, "unreadable", "runs a language that is not understood here"]],
  countersign: [
    [
      /^(?!$|(?:replay|verify|check|scan|audit|doctor|backtest|help|--help|-h|--version)(?: |$))/,
      "gate",
      "would act on the gate that judges this agent",
    ],
  ],
  "claude codex gemini copilot cursor-agent": [
    [/^(?!--version$|--help$)/, "unreadable", "starts or configures an agent that the gate may not see"],
  ],
});

const DATABASES = table({
  "psql mysql mariadb sqlite3 duckdb sqlcmd mongo mongosh redis-cli valkey-cli cqlsh clickhouse-client bq": true,
});
const LOSES_DATA =
  /\b(?:drop|truncate|delete|flush(?:all|db)|del|unlink|shutdown|rm)\b|\bupdate\s+\S+(?:\s+\w+){0,2}\s+set\b|\b(?:alter|grant|revoke)\s|\.(?:drop|delete|remove|update)\w*\(/i;

export const isClient = (name: string): boolean => CLIENTS.has(name) || DATABASES.has(name);

function checkDatabase(call: Call): void {
  const options = optionsOf(call.args, "-c --command -e --execute --eval -f --file -h --host -U -u -d -p -Q");
  const isLocal = /^(?:sqlite3|duckdb)$/.test(call.name);
  const files = options.values("-f --file").map((path) => call.read(path));
  const given = [
    ...options.values("-c --command -e --execute --eval -Q"),
    ...files,
    call.streams.stdin ?? { text: "" },
  ];
  const statements = joined([...given, ...options.operands.slice(isLocal || call.name === "psql" ? 1 : 0)], "\n");
  const [database] = options.operands;
  const isOwn = isLocal && (!database || database.text === ":memory:" || call.look(database).own);
  if (
    /\\[!i]|^\.(?:shell|system|read)\b|\bprogram\s+'|^\s*(?:source|system) /im.test(statements.text) ||
    !isKnown(statements)
  )
    call.report("unreadable", "runs statements that are not known");
  else if (!isOwn && LOSES_DATA.test(`${statements.text} ${call.line}`))
    call.report("destroys", "destroys data in a database");
  options.values("-h --host").forEach((host) => call.contact(host));
}

/** Judges a client by its table and any other program by its first operands, such as `db:drop`. */
export function checkClient(call: Call): void {
  if (DATABASES.has(call.name)) return checkDatabase(call);
  const rows = CLIENTS.get(call.name);
  const verbs = textsOf(optionsOf(call.args, "-k -m -t -g").operands.slice(0, 3)).filter((word) =>
    /^[\w:-]+$/.test(word),
  );
  // A test runner's operands name tests.
  if (!rows && /test|spec|jest|mocha/.test(`${call.name} ${call.args[0]?.text ?? ""}`)) return;
  const line = rows ? call.line : verbs.join(" ");
  const [, kind, what] =
    (rows ?? [destroys("db:reset migrate:fresh reset_db"), outward("publish deploy")]).find(([pattern]) =>
      pattern.test(line),
    ) ?? [];
  if (kind && what) call.report(kind, what);
  if (rows && call.args[0] && !isKnown(call.args[0]) && call.name !== "kill")
    call.report("unreadable", "has a subcommand that is not known until it runs");
  // What a container or an environment is told to run may reach the same data.
  if (/^(?:docker|podman|conda|mamba|micromamba)/.test(call.name) && /\b(?:exec|run)\b/.test(line)) {
    const start = call.args.findIndex(
      ({ text }) => /^(?:rm|sh|bash|pip|python3?|git|curl|find)$/.test(text) || isClient(text),
    );
    if (start >= 0) call.shell.subshell(() => call.shell.invoke(call.args.slice(start), call.streams));
  }
}
