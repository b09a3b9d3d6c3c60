import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import type { Workflow } from "@/lib/workflows/find";

export const expectedRevision = fields.revision
  .optional()
  .describe("Run nothing if the newest revision is another, so that no unseen edit runs for real.");

export function requireRevision({ revision }: Workflow, expected: number | undefined) {
  if (expected === undefined || expected === revision) return;
  const message = `Nothing ran, because the workflow is at revision ${revision} now, and not ${expected}.`;
  throw new Refusal("REVISION_CONFLICT", message, "Look at what has changed, then start the test again.");
}
