import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: [mode === "bench" ? "test/bench/*.bench.ts" : "test/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    // CI keeps two cores overloaded. A retried test is marked in the output, and the tests of several servers never are.
    retry: process.env.CI && mode !== "bench" ? 1 : 0,
    isolate: false,
    setupFiles: ["test/support/each-file.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: mode === "bench" ? 1 : 3,
  },
}));
