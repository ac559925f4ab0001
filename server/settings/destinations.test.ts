import { expect, it } from "vitest";
import { readDestinations } from "./destinations";

const SECRET = `whsec_${Buffer.alloc(32, 7).toString("base64")}`;
const URL = "https://hooks.example/private";
const webhook = (secret: string) => ({ COUNTERSIGN_WEBHOOK_URL: URL, COUNTERSIGN_WEBHOOK_SECRET: secret });

it("has no default", () => {
  expect(readDestinations({ COUNTERSIGN_SLACK_URL: " ", COUNTERSIGN_WEBHOOK_SECRET: "" })).toEqual([]);
});

it("keeps a destination's id through stray space and a change of secrets", () => {
  const [before] = readDestinations(webhook(SECRET));
  const [after] = readDestinations({
    ...webhook(`${SECRET}, whsec_${"A".repeat(32)}\r`),
    COUNTERSIGN_WEBHOOK_URL: `${URL}\r`,
  });
  expect(after).toMatchObject({ id: before?.id, host: "hooks.example", keys: { length: 2 } });
});

it("makes one destination of groups that share a channel", () => {
  const channels = readDestinations({ COUNTERSIGN_SLACK_GROUPS: `Red=${URL}, blue=${URL}\ngreen=${URL}?a=b` });
  expect(channels).toMatchObject([{ groups: ["red", "blue"] }, { groups: ["green"], url: `${URL}?a=b` }]);
});

it.each([
  [{ COUNTERSIGN_SLACK_URL: "hooks.example/private" }, "COUNTERSIGN_SLACK_URL must be one http"],
  [{ COUNTERSIGN_SLACK_URL: `${URL},${URL}` }, "COUNTERSIGN_SLACK_URL must be one http"],
  [{ COUNTERSIGN_SLACK_URL: "https://me:private@hooks.example" }, "user name or a password"],
  [{ COUNTERSIGN_SLACK_GROUPS: URL }, "Item 1 of COUNTERSIGN_SLACK_GROUPS must be a group's name"],
  [{ COUNTERSIGN_SLACK_GROUPS: `a=${URL} b=` }, "Item 2 of"],
  [{ COUNTERSIGN_SLACK_GROUPS: "a=hooks.example/private" }, "must be one http"],
  [{ COUNTERSIGN_SLACK_GROUPS: `a=${URL}`, COUNTERSIGN_SLACK_URL: URL }, "gets every group's holds"],
  [webhook(""), "needs COUNTERSIGN_WEBHOOK_SECRET"],
  [{ COUNTERSIGN_WEBHOOK_SECRET: SECRET }, "COUNTERSIGN_WEBHOOK_URL is not"],
  [webhook("private".repeat(8)), "Secret 1 of"],
  [webhook(`${SECRET} whsec_private`), "Secret 2 of"],
  [webhook(`whsec_${"private!".repeat(8)}`), "in base64"],
])("refuses %j without quoting it", (env, message) => {
  expect(() => readDestinations(env)).toThrow(message);
  expect(() => readDestinations(env)).not.toThrow("private");
});
