import { rm } from "node:fs/promises";
import { afterAll, beforeAll, expect, it } from "vitest";
import { routes } from "@/lib/client/routes/table";
import { move } from "@/lib/client/signing";
import { startDeployment, type Deployment } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";

const AGENTS = ["agent", "another agent", "untrusted agent"];
const PEOPLE = ["auditor", "approver", "security", "owner"];
const STRANGERS = ["nobody", "bad key", "bad session", "other scheme", "revoked agent", "removed person"];

/** Who gets past the door of each route. It is written by hand, so that a new route fails until someone decides. */
const ADMITTED: [string[], string][] = [
  [
    [...STRANGERS, ...AGENTS, ...PEOPLE],
    "health getInstance getOpenApi getKeys getCheckpoint getInvitation enrol signIn beginSignOn finishSignOn enrolBySignOn",
  ],
  [AGENTS, "getManifest openRun instruct observe tellSealed offerTools propose explain redeem report"],
  // `reportChanges` checks a person's power itself.
  [[...AGENTS, ...PEOPLE], "getRun getCase reportChanges"],
  [
    PEOPLE,
    `listHolds getCaseFile getCaseTest listHalts getCourt getSession listPeople listMotions listAgents getConstitution listSteps
     listChanges getStepText getHalt listHaltsOfCase listAmendments getAmendmentSources getUsage listObservedRoles
     listCheckpoints getConsistency listEntries getEntry exportBundle getDecisionsLog watch listDestinations listCaseIds listCases
     exportCases getActivity listUpstreams listWaivers listPermits getPackSources listNotes listErasures
     listStreams getRetention listNewerPacks listLosses getOverview listInterruptions listSuggestions`,
  ],
  // Not reads, and open to auditors: these compute, add a note, end one's own session, or check each motion's power.
  [PEOPLE, "previewAmendment backtest signMotion endMotion signNote signOut"],
  [PEOPLE, "listDevices addDevice testDevice removeDevice"],
  [
    ["approver", "security", "owner"],
    "halt revokeCapability revokeAgent revokeWaiver revokePermit hearAgain testDestination",
  ],
  [["approver", "owner"], "signCase tryCorrection correctCase startDemo importWaivers dismissLoss"],
  [["auditor", "security", "owner"], "previewRetention listLegalHolds"],
  [["security", "owner"], "withdrawInvitation prepareServerKey previewErasure restartStream getProvider"],
  [["security", "owner"], "beginUpstreamSignIn finishUpstreamSignIn signOutOfUpstream"],
];
const decided = ADMITTED.flatMap(([callers, names]) => names.split(/\s+/).map((name) => ({ name, callers })));

let gate: Deployment;
const authorization: Record<string, string> = {
  "bad key": "Bearer csk_wrong",
  "bad session": "Bearer css_wrong",
  "other scheme": "Basic eDp5",
};

beforeAll(async () => {
  gate = await startDeployment(undefined, { COUNTERSIGN_MAX_ATTEMPTS: "1000" });
  await gate.owner.apply(PAYMENTS);
  for (const name of [...AGENTS, "revoked agent"]) {
    const { id, key } = await gate.agent("clerk", { untrusted: name === "untrusted agent" });
    authorization[name] = `Bearer ${key}`;
    if (name === "revoked agent") await gate.owner.client.call("revokeAgent", { id });
  }
  for (const name of [...PEOPLE, "removed person"]) {
    const { id, token } = await gate.person(name === "removed person" ? "owner" : name);
    authorization[name] = `Bearer ${token}`;
    if (name === "removed person") await move(gate.owner, { type: "remove-person", person: id });
  }
}, 60_000);
afterAll(() => gate.close());

it("has a decision for every route", () => {
  expect(decided.map(({ name }) => name).sort()).toEqual(Object.keys(routes).sort());
});

it.each([...STRANGERS, ...AGENTS, ...PEOPLE])(
  "admits %s to just the routes decided",
  async (caller) => {
    const headers = caller in authorization ? { authorization: authorization[caller] } : undefined;
    const [found, expected] = [{}, {}];
    // Signing out comes last, since it ends the session.
    for (const { name, callers } of decided.toSorted((a, b) => +(a.name === "signOut") - +(b.name === "signOut"))) {
      const { method, path } = routes[name];
      const body = method === "POST" ? "{}" : undefined;
      const response = await fetch(gate.url + path.replace(":id", "x"), { method, headers, body });
      const isJson = response.headers.get("content-type") === "application/json";
      const json = await (isJson ? response.json() : response.body.cancel());
      if (name === "startDemo" && response.ok) await rm(json.folder, { recursive: true });

      expect(response.status, name).toBeLessThan(500);
      expect(response.headers.get("content-security-policy")).toBe("default-src 'none'; frame-ancestors 'none'");
      found[name] = ["unauthenticated", "forbidden"].includes(json?.error?.code) ? json.error.code : "admitted";
      expected[name] = callers.includes(caller)
        ? "admitted"
        : STRANGERS.includes(caller)
          ? "unauthenticated"
          : "forbidden";
    }
    expect(found).toEqual(expected);
  },
  60_000,
);
