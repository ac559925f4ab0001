import { expect, it } from "vitest";
import { grantsRequest } from "./mcp-requests";

it.each([
  [{ grants: ["*"], except: [], infers: true }, true],
  [{ grants: ["*"], except: ["prompts:*"], infers: true }, true],
  [{ grants: ["resources:*"], except: ["read_file"] }, true],
  [{ grants: ["*"], except: [] }, false],
  [{ grants: ["*"], except: ["read_file"], infers: true }, false],
  [{ grants: ["*"], except: ["resources:read"], infers: true }, false],
  [{ grants: ["*read*"], except: [], infers: true }, false],
])("grants the role %j a resource: %s", (role, granted) => {
  expect(grantsRequest(role, "resources:read")).toBe(granted);
});
