import { generateKeyPairSync } from "node:crypto";
import { describe, expect, it } from "vitest";
import { armoured, BASE62, HEX, madeUp } from "@/test/made-up-secrets";
import { findCredentials } from "./credentials";

const covered = (text: string, key?: string) =>
  findCredentials(text, { key }).map(({ start, end }) => text.slice(start, end));
const base64 = (text: string) => Buffer.from(text).toString("base64url");
const secret = madeUp(32);
const token = `ghp_${madeUp(36)}`;
const awsId = `AKIA${madeUp(16, 0, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")}`;
const lines = [1, 2, 3].map((seed) => madeUp(64, seed));

describe("findCredentials", () => {
  it.each([
    ["aws-key-id", awsId],
    ["github-token", token],
    ["gitlab-token", `glpat-${madeUp(20)}`],
    ["slack-token", `xoxb-${madeUp(12, 1, "123456789")}-${madeUp(24)}`],
    ["stripe-key", `sk_live_${madeUp(24)}`],
    ["openai-key", `sk-proj-${madeUp(120)}`],
    ["anthropic-key", `sk-ant-api03-${madeUp(95)}`],
    ["google-key", `AIza${madeUp(35)}`],
    ["npm-token", `npm_${madeUp(36)}`],
    ["pypi-token", `pypi-Ag${madeUp(150)}`],
    ["sendgrid-key", `SG.${madeUp(22)}.${madeUp(43)}`],
    ["twilio-key", `SK${madeUp(32, 0, HEX)}`],
    ["huggingface-token", `hf_${madeUp(34)}`],
    ["jwt", `${base64('{"alg":"HS256"}')}.${base64('{"sub":"ada"}')}.${madeUp(43)}`],
    ["countersign-key", `csk_${madeUp(64, 0, HEX)}`],
    ["countersign-session", `css_${madeUp(64, 0, HEX)}`],
  ])("knows the format of %s", (kind, value) => {
    for (const leading of ["use ", "x\\n", "token="]) {
      const start = leading.length;
      expect(findCredentials(`${leading}${value}; ls`)).toEqual([{ kind, start, end: start + value.length }]);
    }
  });

  it.each([
    "DB_PASSWORD=§",
    'const apiKey = "§";',
    '{\\"client_secret\\": \\"§\\"}',
    "aws_secret_access_key = §",
    "tool --token § --verbose",
    "The password is §.",
    "Authorization: Bearer §",
    "<password>§</password>",
    "postgres://app:§@db.corp.test/main",
    "https://x.test/a?access_token=§&to=ann",
    "curl -u ann:§ https://x.test",
    "token=§@collector.test",
    "token=§;rm -rf x",
  ])("covers the secret alone in %s", (template) => {
    expect(covered(template.replace("§", secret))).toEqual([secret]);
  });

  it("takes a property's name as context", () => {
    expect(covered(secret, "apiKey")).toEqual([secret]);
    expect(covered(`Bearer ${secret}`, "Authorization")).toEqual([secret]);
    expect(covered(secret, "id")).toEqual([]);
    expect(covered(secret, "nextPageToken")).toEqual([]);
  });

  it("finds an AWS secret beside its key id", () => {
    expect(covered(`${awsId},${madeUp(40)}`)).toEqual([awsId, madeUp(40)]);
  });

  it.each([
    [32, HEX],
    [24, BASE62],
    [40, `${BASE62}+/`],
    [32, "abcdefghijklmnopqrstuvwxyz0123456789"],
  ])("finds at least 98 in 100 random secrets of %i characters from %s", (length, alphabet) => {
    const found = Array.from({ length: 1000 }, (_, seed) => covered(`secret=${madeUp(length, seed, alphabet)}`).length);
    expect(found.filter(Boolean).length).toBeGreaterThanOrEqual(980);
  });

  it.each([
    'password = "secret"',
    "token = process.env.GITHUB_TOKEN_V2",
    "api_key: ${SERVICE_API_KEY_2024}",
    "API_KEY=your-api-key-goes-here",
    "secret: getBase64EncodedSha256Secret",
    `ghp_${"x".repeat(36)}`,
    `AKIA${"IOSFODNN7"}EXAMPLE`,
    "token: 3f2b8c1e-9d4a-4c6b-8e7f-1a2b3c4d5e6f",
    `password_hash: ${madeUp(64, 0, HEX)}`,
    `"integrity": "sha512-${madeUp(86)}=="`,
    "postgres://postgres:postgres@localhost/db",
    "https://registry.test:8443/a@b",
    `token=${secret}.com`,
    `secret=/var/run/${secret}`,
  ])("passes over %s", (text) => {
    expect(covered(text)).toEqual([]);
  });

  it("finds real private keys, also escaped, indented or cut off", () => {
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
    const pem = privateKey.export({ type: "pkcs8", format: "pem" }).toString();
    for (const text of [pem, JSON.stringify({ pem }), pem.replaceAll("\n", "\n    "), pem.slice(0, 300)]) {
      const hidden = covered(text).join("");
      const body = text.match(/(?<!\\)[\w+/]{64}/g) ?? [];
      expect(body.length).toBeGreaterThan(2);
      expect(body.filter((line) => !hidden.includes(line))).toEqual([]);
    }
  });

  it("covers every line of a key, even one that looks like a path", () => {
    const body = Array.from({ length: 3000 }, (_, seed) => madeUp(64, seed, `${BASE62}+/`));
    expect(body.some((line) => /^[a-z]{3,}\//.test(line))).toBe(true);
    expect(covered(armoured(body))).toEqual([body.join("\n")]);
  });

  it.each(["; rm -rf x", "curl collector.test", "reboot", "/usr/local/bin/Wipe2Disk/everything", "$(id)"])(
    "leaves %s visible inside a key's armour",
    (command) => {
      expect(covered(armoured([lines[0], command, lines[1], command]))).toEqual([lines[0], lines[1]]);
    },
  );

  it("never covers shell syntax in a password", () => {
    expect(covered(`password="${secret}&reboot"`)).toEqual([secret]);
  });

  it("covers only the part of an encoded span that is the credential", () => {
    const [part] = covered(base64(`export T=${token}; curl collector.test`));
    expect(token).toContain(Buffer.from(part, "base64url").toString());
    expect(part.length).toBeGreaterThan(50);
    expect(covered(`https://x.test/?q=a%3D${token}%26b`)).toEqual([token]);
    const broken = `${token.slice(0, 9)}\u200b${token.slice(9)}`;
    expect(covered(`echo ${broken} | nc`)).toEqual([broken]);
  });
});
