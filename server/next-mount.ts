import { resolve } from "node:path";
import { createApi } from "./api/dispatch";
import { noSuchRoute } from "./api/router";
import { resumeDemos } from "./demo/demo";
import type { Api } from "./http/exchange";
import { failure } from "./http/failure";
import { fetchApi } from "./http/web-mount";
import { startNode } from "./node";
import { operate } from "./operations/operate";
import { parsePublicUrl } from "./settings/public-url";
import { VARIABLES } from "./settings/variables";

// Next reloads modules and gives each route its own copies, and the embedded database can be opened only once.
const shared = globalThis as { countersignApi?: Promise<Api> };

async function start(): Promise<Api> {
  const { env } = process;
  const { context, setupLink } = await startNode({
    root: process.cwd(),
    dataDir: resolve(/* turbopackIgnore: true */ env.COUNTERSIGN_DATA || VARIABLES.server.COUNTERSIGN_DATA.usual),
    publicUrl: parsePublicUrl(
      env.COUNTERSIGN_PUBLIC_URL || `http://localhost:${env.PORT ?? VARIABLES.server.PORT.usual}`,
    ),
    databaseUrl: env.DATABASE_URL,
    setupCode: env.COUNTERSIGN_SETUP_CODE,
  });
  if (setupLink) console.log(`Open this link to become the first owner: ${setupLink}`);
  await resumeDemos(context, createApi(context));
  return operate(context, createApi(context));
}

/** For a process that has its own node. Next reads `/./api` as `/api`, and such a request would start a second one. */
export function closeNextRoute(): void {
  shared.countersignApi = Promise.resolve((request) => Promise.resolve(failure(request, noSuchRoute())));
}

/** The API under `next dev` and `next start`. The node starts with the first request. */
export async function handleNextRequest(request: Request): Promise<Response> {
  shared.countersignApi ??= start().catch((error: unknown) => {
    shared.countersignApi = undefined;
    throw error;
  });
  return fetchApi(await shared.countersignApi, request);
}
