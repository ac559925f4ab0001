import { matchesPattern } from "@/lib/base/pattern";
import type { RoleLimits } from "@/lib/client/views/runs";
import type { Constitution, Role } from "@/lib/policy/constitution";
import type { Tool } from "@/lib/policy/pack";
import { CONNECT_TOOL } from "@/lib/schema/confinement";
import type { Directive } from "@/lib/schema/origin";
import type { Settings } from "../../settings/settings";

/** A sandbox cannot tell tools apart. So a forbid on any tool that reads or writes binds it, and only a permit for all. */
export function limitsOf(constitution: Constitution, role: Role, forbids: Settings["forbids"]): RoleLimits {
  const host = forbids.map((forbid): Directive => ({ effect: "forbid", tier: 0, ...forbid }));
  const { directives: own } = constitution.bind(role, CONNECT_TOOL);
  const over = (touches: (tool: Tool) => boolean): Directive[] => {
    const bound = role.described.filter(touches).flatMap(({ name }) =>
      [...host, ...constitution.bind(role, name).directives].filter(
        // A bare star forbids that tool, and no place.
        ({ effect, tool, target }) => effect === "forbid" && target !== "*" && matchesPattern(tool, name),
      ),
    );
    const general = [...host, ...own].filter(({ tool }) => tool === "*");
    const all = [...general, ...bound].map(({ effect, tier, target }) => ({ effect, tier, target, tool: "*" }));
    return [...new Map(all.map((directive) => [JSON.stringify(directive), directive])).values()];
  };
  return {
    scope: role.scope,
    reading: over(({ shell, files }) => shell !== undefined || files.some(({ op }) => op === "read")),
    writing: over(({ shell, files }) => shell !== undefined || files.some(({ op }) => op !== "read")),
  };
}
