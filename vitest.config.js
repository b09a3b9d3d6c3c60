import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: [mode === "bench" ? "test/bench/*.bench.ts" : "test/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    isolate: false,
    setupFiles: ["test/support/each-file.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: mode === "bench" ? 1 : 3,
  },
}));
