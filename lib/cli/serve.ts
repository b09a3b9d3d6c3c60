import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import next from "next";
import { openDatabase } from "@/db/client";
import { setupLink } from "@/lib/access/accounts/first-owner";
import { config } from "@/lib/config";
import { startWorker } from "@/lib/jobs/worker";
import { log } from "@/lib/log";
import { packageRoot } from "@/lib/paths";
import { keyFor } from "@/lib/secret-key";
import { ADDRESS_HEADER, TARGET_HEADER } from "@/lib/transports/http";
import { services } from "@/lib/transports/services";
import { provideServices } from "@/lib/transports/web/services";
import { isWebhook, serveWebhook } from "@/lib/transports/webhook";
import { serveBusiestRoutes } from "./busiest-routes";
import { addressReader } from "./client-address";
import { listenOn } from "./listen";
import { serveMetrics } from "./metrics";
import { observe } from "./requests";
import { requireRightKey } from "./right-key";
import { untilSignal } from "./until-signal";

async function listen() {
  const { host, port, origin } = config();
  const addressOf = addressReader(config().trustProxy);
  Object.assign(process.env, { AUTH_URL: origin, AUTH_SECRET: keyFor("sessions").toString("base64url") });
  provideServices(services);
  const dev = process.env.NODE_ENV === "development";
  const app = next({
    dev,
    dir: packageRoot,
    hostname: host,
    port,
    quiet: true,
  });
  await app.prepare();
  const handle = app.getRequestHandler();

  const publicUrl = new URL(origin);
  const server = createServer({ keepAliveTimeout: 65_000 }, (request, response) => {
    observe(request, response);
    // A client that keeps its connection busy would otherwise be served all through a shutdown.
    if (!server.listening) response.setHeader("connection", "close");
    if (isWebhook(request)) return void serveWebhook(request, response, addressOf(request));
    request.headers[ADDRESS_HEADER] = addressOf(request);
    request.headers[TARGET_HEADER] = request.url;
    // Next.js checks an action's origin against these, so they come from GREENROOM_URL and never from the client.
    request.headers["x-forwarded-host"] = publicUrl.host;
    request.headers["x-forwarded-proto"] = publicUrl.protocol.slice(0, -1);
    // Next.js sends the headers just before the first bytes of the body, which takes a second packet and wake-up.
    response.flushHeaders = () => undefined;
    if (dev || !serveBusiestRoutes(request, response)) void handle(request, response);
  });
  await listenOn(server, port, "PORT");
  return server;
}

export async function serve() {
  log.level = config().logLevel;
  const closeDatabase = await openDatabase(config());
  await requireRightKey();
  await serveMetrics();
  const server = await listen();
  const stopWorker = startWorker();
  const link = await setupLink();
  console.log(`Greenroom is serving at ${config().origin}`);
  if (link) console.log(`\nCreate the first owner with this link, which works once:\n${link}\n`);

  await untilSignal();
  const closed = once(server.close(), "close");
  await stopWorker();
  // The last runs' answers are still on their way out.
  await Promise.race([closed, sleep(1000)]);
  await closeDatabase();
  process.exit();
}
