import { v4 as uuid } from "uuid";
import type { WriteMode } from "@/lib/engine/host";

/** A test that is answered at once and then watched. A page on plain HTTP has no crypto.randomUUID. */
export const freshTest = (workflowId: string, writeMode: WriteMode) => ({
  workflowId,
  writeMode,
  idempotencyKey: uuid(),
  waitSeconds: 0,
});
