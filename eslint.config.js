import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

const lib = (...folders) => ({
  regex: `(^@/lib|^\\.\\.(/\\.\\.)*)/(${folders.join("|")})(/|$)`,
  message: "Calls go one way: app → transports → operations → runs → engine.",
});
const app = { regex: "^@/app(/|$)", message: "Nothing imports the pages." };
const database = { regex: "^(@/db|drizzle-orm|postgres)(/|$)", message: "This layer does not touch the database." };
const framework = { regex: "^(next|next-auth|react)(/|$)", message: "Only app/ and transports/ know of Next.js." };
const network = {
  regex: "^(undici|nodemailer|@modelcontextprotocol/client|(node:)?(https?|http2|net|tls|dns|dgram))(/|$)",
  message: "Only effects/ calls out.",
};
const machine = { regex: "^(node:)?(fs|child_process|worker_threads)(/|$)", message: "The engine is pure." };

/** A layer may name another's types freely: only calls are held to one direction. */
const layer = (files, patterns, { callsOut = false } = {}) => ({
  files,
  rules: {
    "@typescript-eslint/no-restricted-imports": [
      "error",
      { patterns: [...patterns, ...(callsOut ? [] : [network])].map((rule) => ({ ...rule, allowTypeImports: true })) },
    ],
    "no-restricted-globals": ["error", ...(callsOut ? [] : [{ name: "fetch", message: network.message }])],
  },
});
const aboveRuns = ["operations", "transports", "cli"];
const pure = [app, database, framework, machine];

export default defineConfig(
  { ignores: [".next", "dist", "next-env.d.ts"] },
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { "no-undef": "off", "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  {
    files: ["{app,db,lib}/**/*.{ts,tsx}", "middleware.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-misused-promises": ["error", { checksVoidReturn: { attributes: false } }],
      "@typescript-eslint/no-unsafe-argument": "error",
      "@typescript-eslint/no-unsafe-assignment": "error",
      "@typescript-eslint/no-unsafe-member-access": "error",
      "@typescript-eslint/no-unsafe-return": "error",
    },
  },
  { files: ["app/**/*.tsx"], ...reactHooks.configs.flat.recommended },
  layer(["lib/**"], [app, framework, lib(...aboveRuns)]),
  // runs/status only names the statuses, which pages show and filter by.
  layer(["app/**"], [database, lib("operations", "runs(?!/status$)", "effects", "jobs", "cli")]),
  layer(["lib/transports/**"], [app, database, lib("runs", "effects", "engine", "steps", "cli")]),
  layer(["lib/operations/**"], [app, framework, lib("transports", "cli")]),
  layer(["lib/effects/**"], [app, framework, lib("runs", ...aboveRuns)], { callsOut: true }),
  layer(["lib/steps/**"], [...pure, lib("effects", "runs", "access", ...aboveRuns)]),
  layer(["lib/journeys/**"], [...pure, lib("steps", "effects", "runs", "access", "forms", ...aboveRuns)]),
  layer(["lib/engine/**"], [...pure, lib("steps", "effects", "runs", "access", ...aboveRuns)]),
  layer(["lib/cli/**"], [app], { callsOut: true }),
);
