// What the server reports of itself. With no listener, reporting costs nothing to speak of.
import { EventEmitter } from "node:events";
import type { Door } from "./activity/entry";

export const telemetry = new EventEmitter<{
  request: [{ route: string; status: number; ms: number }];
  call: [{ tool: string; door: Door | undefined; code: string }];
  run: [{ kind: string; status: string; ms: number }];
}>();
