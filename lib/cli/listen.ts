import { once } from "node:events";
import type { Server } from "node:http";
import { config, SetupError } from "@/lib/config";
import { messageOf } from "@/lib/errors";

/** `variable` is the one that chose the port. */
export async function listenOn(server: Server, port: number, variable: string) {
  const { host } = config();
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new SetupError(
      `Could not listen on ${host}:${port} (${messageOf(error)}). Set ${variable} or HOST to another.`,
    );
  });
}
