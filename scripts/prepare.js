// Installs and builds whatever is missing or out of date. It runs before anything is installed, so it needs only Node.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };

// Standard output is left to the caller: `npm pack` prints the tarball's name there.
function run(doing, command, ...args) {
  console.error(doing);
  execFileSync(command, args, { env, stdio: ["ignore", 2, 2] });
}

const filesIn = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesIn(join(path, name)))
    : [path];

function whenChanged(sources, stamp, make) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  make();
  writeFileSync(stamp, digest);
}

const server = ["package.json", "package-lock.json", "tsconfig.json", "db", "lib", "scripts/bundle.js"];
const pages = [...server, "app", "middleware.ts", "next.config.js", "postcss.config.js"];

// As npm's prepare script, it follows an install. That has the build's tools unless it left out devDependencies.
const justInstalled = ["install", "ci"].includes(env.npm_command) && existsSync("node_modules/esbuild");

try {
  whenChanged(["package-lock.json"], "node_modules/.installed", () => {
    if (!justInstalled)
      run("Installing packages. This can take a few minutes.", "npm", "ci", "--include=dev", "--ignore-scripts");
  });
  if (!process.argv.includes("--install-only")) {
    whenChanged(server, "dist/.built", () => run("Building the server.", process.execPath, "scripts/bundle.js"));
    whenChanged(pages, ".next/.built", () =>
      run("Building the pages.", process.execPath, "node_modules/next/dist/bin/next", "build"),
    );
  }
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
