export type Range = { least?: number; most?: number; fractions?: boolean };

/** `usual` is the value that its reader takes when it is unset. `unset` says in words what happens where there is none. */
export type Variable = { sets: string; usual?: string | number; unset?: string; range?: Range };

const SEAT = { sets: "Who takes this seat: `PROVIDER:MODEL`, or `rules`", usual: "rules" } as const;

/** Every setting, by its section in docs/settings.md, which is made from this table. */
export const VARIABLES = {
  server: {
    PORT: { sets: "The port", usual: 3000 },
    COUNTERSIGN_PUBLIC_URL: { sets: "The address that people open", unset: "`http://localhost:PORT`" },
    COUNTERSIGN_DATA: { sets: "The folder of the server's keys and the embedded database", usual: ".countersign" },
    DATABASE_URL: { sets: "A PostgreSQL database", unset: "The embedded database" },
    COUNTERSIGN_SETUP_CODE: { sets: "The code that enrols the first owner", unset: "A new random one at each start" },
    COUNTERSIGN_SSO_CLIENT_SECRET: {
      sets: "The client secret for single sign-on, sent in the request's body",
      unset: "A public client",
    },
    COUNTERSIGN_SSO_PARAMETERS: {
      sets: "A query string to send the provider, such as `scope=openid+profile+offline_access&prompt=`",
      unset:
        "`prompt=consent`, and the scopes `openid`, `profile`, `offline_access` and the claim's name, where offered",
    },
    COUNTERSIGN_SIGNING_KEY: { sets: "The text of one or more of the server's key files", unset: "The data folder's" },
    COUNTERSIGN_FIRST_OWNER: { sets: "The first owner's fingerprint", unset: "The data folder's" },
    COUNTERSIGN_PAGES: { sets: "`off` serves the API alone", unset: "On" },
    COUNTERSIGN_PROXIES: { sets: "How many proxies stand in front of the server", usual: 0, range: { least: 0 } },
    COUNTERSIGN_LOG: { sets: "What is logged: `error`, `info` or `debug`", usual: "info" },
    COUNTERSIGN_METRICS_TOKEN: { sets: "The bearer token for metrics, of 16 characters or more", unset: "No metrics" },
    COUNTERSIGN_UPSTREAMS: { sets: "The file that lists the hosted gateway's MCP servers" },
  },
  policy: {
    COUNTERSIGN_FORBID: {
      sets: "What no pack or person can allow: `TARGET` or `TOOL=TARGET` patterns, separated by commas",
    },
    COUNTERSIGN_NPM_URL: { sets: "The npm registry at which the server looks up releases" },
    COUNTERSIGN_PYPI_URL: { sets: "The same for Python packages" },
    COUNTERSIGN_OSV_URL: { sets: "The OSV service that it asks for advisories, which each of those two needs" },
    AGENTTEAMS_WAIVER_SIGNING_KEY: { sets: "The key that checks imported HMAC waivers" },
  },
  notifications: {
    COUNTERSIGN_SLACK_URL: { sets: "A Slack incoming webhook, for holds and halts" },
    COUNTERSIGN_SLACK_GROUPS: { sets: "A Slack channel for each group: `GROUP=URL`, separated by spaces or commas" },
    COUNTERSIGN_PUSH_ORIGINS: { sets: "Origins of push services to allow, beside those of the common browsers" },
    COUNTERSIGN_WEBHOOK_URL: { sets: "An endpoint that takes Standard Webhooks, for holds and halts" },
    COUNTERSIGN_WEBHOOK_SECRET: {
      sets: "What signs every webhook: `whsec_` and at least 24 bytes in base64. Separate several by spaces or commas.",
    },
    COUNTERSIGN_ANCHOR_FILE: { sets: "A file to which the ledger's checkpoints are appended" },
    COUNTERSIGN_ANCHOR_URL: { sets: "A webhook for checkpoints" },
    COUNTERSIGN_ANCHOR_MINUTES: {
      sets: "How often a checkpoint is sent, if the ledger has grown",
      usual: 10,
      range: { least: 0.1, most: 1440, fractions: true },
    },
    COUNTERSIGN_STREAM_URL: { sets: "A webhook for every entry of the ledger" },
    COUNTERSIGN_STREAM_OTLP: {
      sets: "`on` sends every entry to the collector that OpenTelemetry's own variables name",
      usual: "off",
    },
  },
  court: {
    COUNTERSIGN_FIRST_OPPONENT: SEAT,
    COUNTERSIGN_SECOND_OPPONENT: SEAT,
    COUNTERSIGN_JUDGE: SEAT,
    COUNTERSIGN_AUDITOR: SEAT,
    "COUNTERSIGN_<PROVIDER>_URL": { sets: "A provider's address", unset: "Known for `anthropic` and `google`" },
    "COUNTERSIGN_<PROVIDER>_API_KEY": {
      sets: "Its key",
      unset: "`ANTHROPIC_API_KEY`, `GOOGLE_GENERATIVE_AI_API_KEY` or `OPENAI_API_KEY`, for that provider",
    },
    COUNTERSIGN_SEAT_SECONDS: {
      sets: "The time for one seat's answer, with one retry",
      usual: 45,
      range: { least: 0.1, most: 600, fractions: true },
    },
    COUNTERSIGN_SEAT_TOKENS: {
      sets: "The length of that answer, with any reasoning. OpenAI's reasoning models get 25,000 by default.",
      usual: 4000,
      range: { most: 100_000 },
    },
    COUNTERSIGN_COURT_DAILY_TOKENS: { sets: "Tokens in and out, for all nodes, in a UTC day", usual: 2_000_000 },
  },
  agents: {
    COUNTERSIGN_URL: { sets: "The server's address", unset: "For a person, the one saved by `login`" },
    COUNTERSIGN_KEY: { sets: "The agent key of `mcp`, `run`, `hook` and the SDK" },
    COUNTERSIGN_HOME: {
      sets: "The folder of your key, the hooks' keys and journals, undo's copies and the local server",
      unset: "`~/.countersign`",
    },
    COUNTERSIGN_DESKTOP: {
      sets: "`off` keeps `connect` from opening a browser, and hooks from notifying",
      unset: "On",
    },
    BROWSER: { sets: "The program with which `connect` opens its link", unset: "The system's" },
    COUNTERSIGN_PASSPHRASE: { sets: "Your key's passphrase", unset: "Asked for in the terminal" },
    COUNTERSIGN_LOOK_UP: { sets: "`off` keeps the hook from looking up the packages of an install", unset: "On" },
    COUNTERSIGN_RELAY: { sets: "Where a confined hook sends its events", unset: "Set by `run`" },
    COUNTERSIGN_SANDBOX_TOKEN: { sets: "What marks a run as confined", unset: "Set by `run`" },
    COUNTERSIGN_SENDER: { sets: "Who in the sandbox sent an event", unset: "Set by `run`" },
  },
  share: {
    COUNTERSIGN_MAX_RATE: { sets: "Requests in a second", usual: 10_000 },
    COUNTERSIGN_MAX_REQUESTS: { sets: "Requests under way", usual: 2000 },
    COUNTERSIGN_MAX_WAITS: { sets: "Open waits on cases", usual: 2000 },
    COUNTERSIGN_MAX_STREAMS: { sets: "Event streams and downloads", usual: 32 },
    COUNTERSIGN_MAX_HOLDS: { sets: "Holds, each counted until it is closed or redeemed", usual: 2000 },
  },
  attempts: {
    COUNTERSIGN_MAX_ATTEMPTS: {
      sets: "Wrong codes and failed sign-ins from one network address in a minute",
      usual: 30,
    },
  },
} as const satisfies Record<string, Record<string, Variable>>;

type Sections = typeof VARIABLES;
export type VariableName = { [S in keyof Sections]: keyof Sections[S] }[keyof Sections];
