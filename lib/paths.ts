import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** This file is one folder below the root both as source (lib/) and as built (dist/). */
export const packageRoot = fileURLToPath(new URL("..", import.meta.url));

/** An entry of scripts/bundle.js that runs in a process or thread of its own. */
export const builtEntry = (name: "sandbox-worker" | "embedded-server") => join(packageRoot, "dist", `${name}.js`);
