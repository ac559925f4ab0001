import { anyOf, eachMatch, eachRun, endOf, runOf } from "@/lib/base/search";
import { isPlaceholder, looksRandom, wordShare, type Secret } from "./secret";
import { chosenKind } from "./shapes";

/** The first format that fits names the kind. No alphabet holds a space, a slash or shell syntax. */
const FORMATS: Record<string, RegExp> = {
  "countersign-key": /csk_[\da-f]{64}/,
  "countersign-session": /css_[\da-f]{64}/,
  "aws-key-id": /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}(?![A-Za-z\d])/,
  "aws-bedrock-key": /ABSK[A-Za-z\d]{100,300}/,
  "github-token": /gh[pousr]_[A-Za-z\d]{30,255}|github_pat_\w{40,255}/,
  "gitlab-token": /gl(?:pat|dt|rt|ptt|cbt|ft|oas|soat|agent|imt)-[\w-]{20,255}/,
  "slack-token": /xox[abeprs]-\d{1,16}-[A-Za-z\d-]{10,255}|xapp-\d-[A-Za-z\d-]{20,255}/,
  "stripe-key": /[sr]k_(?:live|test|prod)_[A-Za-z\d]{20,255}|whsec_[A-Za-z\d]{24,255}/,
  "anthropic-key": /sk-ant-[a-z]{2,8}\d\d-[\w-]{20,255}/,
  "openrouter-key": /sk-or-v1-[\da-f]{64}/,
  "openai-key": /sk-(?:proj|svcacct|admin)-[\w-]{20,255}|sk-[A-Za-z\d]{32,255}/,
  "google-key": /AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{30,2048}/,
  "npm-token": /npm_[A-Za-z\d]{36,255}/,
  "pypi-token": /pypi-Ag[\w-]{50,1024}/,
  "rubygems-key": /rubygems_[\da-f]{48}/,
  "docker-token": /dckr_(?:pat|oat)_[\w-]{24,64}/,
  "sendgrid-key": /SG\.[\w-]{22}\.[\w-]{43}/,
  "twilio-key": /SK[\da-f]{32}(?![A-Za-z\d])/,
  "mailgun-key": /key-[\da-f]{32}(?![\w.-])/,
  "mailchimp-key": /[\da-f]{32}-us\d{1,2}(?![\w.-])/,
  "huggingface-token": /(?:hf|api_org)_[A-Za-z\d]{30,64}/,
  "groq-key": /gsk_[A-Za-z\d]{48,64}/,
  "xai-key": /xai-[A-Za-z\d]{60,100}/,
  "perplexity-key": /pplx-[A-Za-z\d]{48}/,
  "replicate-token": /r8_[A-Za-z\d]{37}/,
  "digitalocean-token": /do[opr]_v1_[\da-f]{64}/,
  "shopify-token": /shp(?:at|ca|pa|ss)_[\da-fA-F]{32}/,
  "square-token": /sq0(?:atp|csp)-[\w-]{22,43}/,
  "databricks-token": /dapi[\da-f]{32}/,
  "vault-token": /hv[sbr]\.[\w-]{24,512}/,
  "doppler-token": /dp\.(?:pt|st|sa|ct)\.[A-Za-z\d]{40,44}/,
  "linear-key": /lin_api_[A-Za-z\d]{40}/,
  "notion-token": /ntn_[A-Za-z\d]{40,50}/,
  "atlassian-token": /ATATT3[\w=-]{100,255}/,
  "postman-key": /PMAK-[\da-f]{24}-[\da-f]{34}/,
  "grafana-token": /glsa_[A-Za-z\d]{32}_[\da-f]{8}/,
  "sentry-token": /sntryu_[\da-f]{64}/,
  "supabase-key": /sbp_[\da-f]{40}|sb_secret_[\w-]{24,64}/,
  "netlify-token": /nfp_[A-Za-z\d]{36}/,
  "pulumi-token": /pul-[\da-f]{40}/,
  "tailscale-key": /tskey-[a-z]{3,8}-[A-Za-z\d]{8,24}-[A-Za-z\d]{20,64}/,
  "telegram-token": /\d{8,10}:AA[\w-]{33}/,
  "age-key": /AGE-SECRET-KEY-1[A-Z\d]{58}/,
  jwt: /(?<![_-])eyJ[\w-]{8}[\w-]*\.eyJ[\w-]*\.[\w-]{20}[\w-]*/,
};

/** A token starts a word, or follows an escaped line break. */
const TOKEN = new RegExp(`(?:(?<![A-Za-z\\d])|(?<=\\\\[nrt]))(?:${anyOf(Object.values(FORMATS)).source})`, "g");
/** Every format fits in one of these. */
const TOKEN_RUN = runOf(/[\w.:=-]/, 17);
const WHOLE = Object.entries(FORMATS).map(([kind, { source }]) => ({ kind, format: new RegExp(`^(?:${source})$`) }));
/** Zeros for the random part, or a JWT whose subject is the `1234567890` of every tutorial. */
const DOCUMENTED = /0{16}|\.eyJzdWIiOiIxMjM0NTY3ODkw/;
/** How the usual private key containers begin in base64: PKCS #1 and #8, SEC 1, Ed25519, OpenSSH. */
const KEY_BODY = /^(?:MI[GHI]|M[HC][c4Q]CAQ|b3BlbnNzaC1rZXk)/;
const MIN_LENGTH = 18;
const MIN_RANDOM = 12;

/** The kind of a value, judged without its context. */
export function kindOf(value: string): string {
  if (value.length >= 60 && KEY_BODY.test(value)) return "private-key";
  const kind = WHOLE.find(({ format }) => format.test(value))?.kind;
  return kind ?? (value.length >= MIN_RANDOM && looksRandom(value) ? "secret" : chosenKind(value));
}

/** A name such as `sk-proj-my-key-for-the-staging-server` has a token's prefix and nothing random. */
function isWords(token: string): boolean {
  return !/\d/.test(token.slice(-20)) && wordShare(token.slice(-20)) > 0.85;
}

/** Values in a provider's format. */
export function providerSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  if (text.length < MIN_LENGTH) return secrets;
  eachRun(text, TOKEN_RUN, (run, start) => {
    // With the character before it, which may be the backslash of an escape.
    const from = Math.max(0, start - 1);
    eachMatch(TOKEN, text.slice(from, start + run.length), (match) => {
      const [value] = match;
      if (isPlaceholder(value) || DOCUMENTED.test(value) || (/[_-]/.test(value.slice(-20)) && isWords(value))) return;
      secrets.push({ kind: kindOf(value), value, start: from + match.index, end: from + endOf(match) });
    });
  });
  return secrets;
}
