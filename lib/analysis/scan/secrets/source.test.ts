import { expect, it } from "vitest";
import { sha256 } from "@/lib/base/hash";
import { Redactor } from "../redactor";

const [CHOSEN, ID] = ["Tulip1984!", "7c9e6679-7425-40de-944b-e07fc1f90ae7"];

function afterRunning(command: string, stdout: string) {
  const redactor = new Redactor(sha256);
  const [stored] = redactor.outcome({ stdout }, [], { action: { args: { command } } });
  const search = { action: { tool: "WebSearch", args: { query: `why ${CHOSEN} or ${ID} fails` } }, facts: {} };
  return { stored: stored.stdout, sent: redactor.proposal(search).action.args.query };
}

it.each([
  ["printenv DB_PASSWORD", `${CHOSEN}\n`, CHOSEN],
  ['echo "$SMTP_PASS"', "sunshine\n", "sunshine"],
  ["ls; echo ${GITLAB_TOKEN}", `src\n${ID}\n`, ID],
  ["jq -r .db.password config.json", CHOSEN, CHOSEN],
  ["git config --get sendemail.smtpPass", CHOSEN, CHOSEN],
  ["cat .vault_pass", "sunshine\n", "sunshine"],
  ["cat secrets/partner.txt", ID, ID],
  ["cat secrets.json", `{"spare": ["${CHOSEN}"]}`, CHOSEN],
  ["cat .env-prod", `PARTNER=${ID}`, ID],
  ["cat prod.secrets.yaml", `partner: ${ID}`, ID],
  ["cat .pgpass", `db:5432:shop:ann:${CHOSEN}`, CHOSEN],
  ["docker compose config", "    environment:\n      SMTP_PASS: sunshine\n", "sunshine"],
  ["docker inspect web", `"Env": [\n  "DB_PASSWORD=${CHOSEN}",\n`, CHOSEN],
  ["cat config.php", `define( 'DB_PASSWORD', '${CHOSEN}' );`, CHOSEN],
  ["cat Dockerfile", `ENV DB_PASSWORD ${CHOSEN}\n`, CHOSEN],
  ["cat redis.conf", `port 6379\nrequirepass ${CHOSEN}\n`, CHOSEN],
  ["cat notes.txt", `USER: ann\nPASS: ${CHOSEN}\n`, CHOSEN],
  ["cat init.sql", `CREATE USER ann IDENTIFIED BY '${CHOSEN}';`, CHOSEN],
])("masks what %j prints, and knows it again", (command, stdout, value) => {
  const { stored, sent } = afterRunning(command, stdout);
  expect(stored).not.toContain(value);
  expect(sent).not.toContain(value);
});

it.each([
  ["printenv NODE_ENV", "production\n"],
  ["echo ${DB_PASSWORD:+present}", "present\n"],
  ["echo $DB_PASSWORD | wc -c", "11\n"],
  ["ls app/reset-password", "components\n"],
  [
    "go test -v",
    "=== RUN TestLogin2FA\n--- PASS: TestLogin2FA (0.00s)\n    --- PASS: TestV2Xk9Qw7Zp3Header/utf8 (0.01s)\n",
  ],
  ["make check", "PASS: test-Parse64x\n"],
  ["cat .env", "Chunk ID: 7f3a9c\nOutput:\nPORT=3000\n"],
  ["cat .env_example", `PARTNER=${ID}`],
  ["cat .env", "S3=shop-assets-prod\nJWT_ISSUER=north-wind-traders\nPASSWORD_MIN_LENGTH=12\n"],
])("leaves alone what %j prints", (command, stdout) => expect(afterRunning(command, stdout).stored).toBe(stdout));

it("knows a password again without the signs at its ends", () => {
  const redactor = new Redactor(sha256);
  redactor.content(`DB_PASSWORD=${CHOSEN}`, ".env");
  expect(redactor.content("It is Tulip1984 or Tulip19845.", "a page")).toMatch(
    /^It is \[credential:.*\] or Tulip19845/,
  );
});
