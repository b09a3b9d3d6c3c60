// Next.js's router takes longer than a short test does, so the two routes that tests use skip it. Their handlers are
// called as Next.js documents it for adapters, under "Invoking Entrypoints".
import type { IncomingMessage, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { log } from "@/lib/log";
import { packageRoot } from "@/lib/paths";

type Handler = (request: IncomingMessage, response: ServerResponse, context: { requestMeta: object }) => Promise<void>;

const load = createRequire(import.meta.url);

function route(folder: string, address: RegExp) {
  let entrypoint: { handler: Handler } | undefined;
  const file = join(packageRoot, ".next/server/app", folder, "route.js");
  return { address, entrypoint: () => (entrypoint ??= load(file) as { handler: Handler }) };
}

/** Any other spelling of these addresses goes through the router, to the same handlers. */
const ROUTES = [
  route("api/mcp", /^\/api\/mcp(\?toolsets=[a-z,]+)?$/),
  route("api/v1/tools/[name]", /^\/api\/v1\/tools\/[a-z_]+$/),
];

const relativeProjectDir = relative(process.cwd(), packageRoot) || ".";

/** False for a request that is for the router. */
export function serveBusiestRoutes(request: IncomingMessage, response: ServerResponse) {
  const found = request.method === "POST" && ROUTES.find(({ address }) => address.test(request.url ?? ""));
  if (!found) return false;
  found
    .entrypoint()
    .handler(request, response, { requestMeta: { relativeProjectDir } })
    .catch((error: unknown) => {
      log.error({ err: error }, "A route handler failed.");
      response.destroy();
    });
  return true;
}
