import { readdirSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "@/test/scratch-folder";
import { closeNextRoute, handleNextRequest } from "./next-mount";

it("starts no second node for a request that reaches Next's route under serve", async () => {
  const data = scratchFolder();
  vi.stubEnv("COUNTERSIGN_DATA", data).stubEnv("DATABASE_URL", undefined).stubGlobal("countersignApi", undefined);
  onTestFinished(() => void vi.unstubAllEnvs().unstubAllGlobals());
  closeNextRoute();
  const answer = await handleNextRequest(new Request("http://localhost:3000/api/v1/instance"));
  expect(answer.status).toBe(404);
  expect(readdirSync(data)).toEqual([]);
});
