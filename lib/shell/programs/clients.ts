import { table } from "../call";
import type { Hazard } from "../effects";

/** The pattern is matched against a program's arguments, joined by spaces. The first row that matches counts; a bare one is harmless. */
export type Row = [pattern: RegExp, kind?: Hazard["kind"], what?: string];

const words = (list: string): RegExp => new RegExp(`(?:^|[ :.])(?:${list.replaceAll(" ", "|")})(?:$|[ :_-])`, "i");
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

/** For a program in no table, these are matched against its first operands. */
export const ANY_PROGRAM: Row[] = [
  destroys("db:reset migrate:fresh reset_db ecto.reset ecto.drop ecto.rollback"),
  [/\bmigrate \w+ zero\b/, "destroys", "undoes every migration"],
  outward("publish deploy"),
];

export const CLIENTS = table<Row[]>({
  "aws gcloud gsutil az doctl kubectl oc helm terraform tofu terragrunt pulumi cdk sam serverless sls eksctl heroku fly flyctl netlify wrangler firebase supabase railway rclone s3cmd vault ansible ansible-playbook nomad consul etcdctl argocd flux hcloud linode-cli mc":
    [
      [
        / --dry-run(?:=client|=server)?$|^(?:apply|create) --dry-run=(?:client|server) (?!.*--dry-run)|^(?:kustomize|cluster-info|providers|dependency|api-resources)\b| --syntax-check$/,
      ],
      destroys("rm del rb remove uninstall drain reset down"),
      revealsSecrets,
      outward(
        "apply deploy cp sync exec run create upgrade install stop start restart scale patch put update push replace",
      ),
      unlessLooking,
    ],
  vercel: [[/^(?:$|-)(?!-?(?:help|version))/, "outward", "deploys the project"], destroys("rm remove"), unlessLooking],
  "gh glab": [
    destroys("DELETE"),
    revealsSecrets,
    outward("create merge close edit upload"),
    [/^api(?!.* (?:-[XfF]|--(?:method|field|raw-field|input)))|^pr checkout|^run (?:watch|download)/],
    unlessLooking,
  ],
  "docker podman nerdctl docker-compose": [
    [
      /--privileged|--cap-add|--device|(?:source|src)=\/(?:etc|root|home)?,|--pid[= ]host|docker\.sock|(?:-v|--volume)[= ]\/(?:etc|root|home)?:/,
      "privileged",
      "gives a container the host",
    ],
    [
      /\b(?:prune|volume (?:rm|remove))\b|\bdown\b.* (?:-v|--volumes)|^(?:container |image |compose |stack |service )?(?:rmi?|kill) /,
      "destroys",
      "deletes containers or their data",
    ],
    [/(?:-v|--volume)[= ]\S*\/\.(?:ssh|aws|gnupg|kube|docker)\b/, "exposes", "gives a container stored credentials"],
    [/--restart[= ](?:always|unless)/, "privileged", "starts a container that comes back by itself"],
    [/^(?:logs|ps|inspect|exec|run) /],
    outward("push login deploy"),
  ],
  "dropdb dropuser mkfs mke2fs wipefs fdisk sfdisk parted blkdiscard lvremove": [[ALWAYS, "destroys", "destroys data"]],
  "mysqladmin pg_restore mongorestore zfs zpool diskutil virsh": [destroys("undefine --clean --drop erase\\w+")],
  "hg svn jj": [destroys("revert abandon strip restore rm remove -C --clean"), outward("push")],
  "kafka-topics kafka-topics.sh rabbitmqctl gio": [destroys("--delete reset trash remove")],
  "security secret-tool pass op": [
    [/\b(?:find-\w+-password|dump-keychain|export|lookup|show|read|get)\b/, "exposes", "reads stored credentials"],
    destroys("rm"),
  ],
  "prisma drizzle-kit alembic flyway knex sequelize rails rake artisan": [
    [/^(?:generate|g|test|make:\w+|migrat\w+:(?:make|generate)) /],
    destroys("reset fresh schema:load downgrade rollback clean --force-reset --accept-data-loss"),
    outward("deploy"),
  ],
  "shutdown reboot halt poweroff killall pkill": [
    [ALWAYS, "destroys", "ends programs that the run may not have started"],
  ],
  defaults: [[/^(?:write|delete) /, "privileged", "changes the machine's settings"]],
  sysctl: [[/=|(?:^| )-[wp]/, "privileged", "changes the machine's settings"]],
  fuser: [[/(?:^| )-\w*k/, "destroys", "ends programs that the run may not have started"]],
  crontab: [[/^(?!(?:-u \S+ )?-l$)/, "persistent", "changes what runs later, outside the gate"]],
  "at batch systemd-run update-rc.d chkconfig schtasks": [
    [ALWAYS, "persistent", "sets up something that outlives the run"],
  ],
  "systemctl launchctl loginctl service pm2": [
    [words("enable link load bootstrap submit startup edit"), "persistent", "sets up something that outlives the run"],
    [
      words("start stop restart disable mask kill unload reboot poweroff"),
      "privileged",
      "controls the machine's services",
    ],
  ],
  "su useradd adduser usermod userdel groupadd passwd chpasswd visudo setcap chattr mount umount iptables nft ufw modprobe insmod setenforce chroot nsenter":
    [[ALWAYS, "privileged", "needs or raises privilege"]],
  "apt apt-get aptitude dpkg yum dnf apk pacman zypper snap brew port choco winget conda mamba micromamba gem luarocks opam cabal pixi asdf":
    [
      installs("install add require upgrade reinstall create -i -S\\w*"),
      destroys("remove uninstall autoremove del"),
      outward("push"),
    ],
  "cpan cpanm": [[ALWAYS, "unvetted", "installs from a registry that cannot be looked up"]],
  "code cursor": [installs("--install-extension")],
  composer: [installs("require update upgrade create-project")],
  bundle: [installs("add update")],
  "flutter dart": [installs("add activate"), outward("publish")],
  "cargo go dotnet": [
    [/^(?:test|bench) |^publish --dry-run$/],
    [/^ef database (?:drop|update 0)/, "destroys", "destroys data in a database"],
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
