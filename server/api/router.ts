import type { Route } from "@/lib/client/routes/route";
import { routes, type RouteName } from "@/lib/client/routes/table";
import { Refusal } from "@/lib/base/errors";

/** `pattern` captures the id, where the path has one. */
type Match = { name: RouteName; route: Route; pattern: RegExp };

const table = (Object.entries(routes) as [RouteName, Route][]).map(([name, route]): Match => ({
  name,
  route,
  pattern: new RegExp(`^${route.path.replaceAll(".", "\\.").replace(":id", "([\\w-]{1,80})")}$`),
}));

export function findRoute(method: string, path: string): Match | undefined {
  return table.find(({ route, pattern }) => route.method === method && pattern.test(path));
}

export const noSuchRoute = (): Refusal => new Refusal("not_found", "There is no such route. See /api/v1/openapi.json.");

export function noRoute(path: string): Refusal {
  const methods = table.filter(({ pattern }) => pattern.test(path)).map(({ route }) => route.method);
  if (methods.length === 0) return noSuchRoute();
  return new Refusal("wrong_method", `This route takes ${methods.join(" or ")}.`);
}
