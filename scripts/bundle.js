// Bundles everything but the pages into dist/. Next.js builds those.
import { rmSync } from "node:fs";
import { build } from "esbuild";

const entries = {
  cli: "lib/cli/main.ts",
  "embedded-server": "db/embedded/server.ts",
  "sandbox-worker": "lib/effects/sandbox/worker.ts",
};

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: entries,
  outdir: "dist",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
});
