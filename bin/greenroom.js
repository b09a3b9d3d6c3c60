#!/usr/bin/env node
// Next.js and React read this as they load.
process.env.NODE_ENV = process.env.GREENROOM_DEV ? "development" : "production";
process.env.NEXT_TELEMETRY_DISABLED = "1";
await import("../dist/cli.js");
