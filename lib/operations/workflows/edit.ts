import { z } from "zod";
import type { Transaction } from "@/db/client";
import type { Caller } from "@/lib/access/seat";
import type { Definition } from "@/lib/engine/definition";
import { compareDefinitions } from "@/lib/workflows/compare";
import type { Workflow } from "@/lib/workflows/find";
import { newestOf, readDefinition } from "@/lib/workflows/revisions";
import { checkForSave, saveDraft } from "@/lib/workflows/save";
import { requireNewest } from "../base-revision";
import type { Change } from "../define";
import { disarmed } from "../plans/fields";
import { problemFields, reportProblems } from "./problems";

export const baseRevision = z
  .int()
  .min(1)
  .describe("The revision that this edit was made from. It is refused if there is a newer one.");

export const editResult = z.object({
  workflowId: z.string(),
  revision: z.number(),
  changed: z.boolean(),
  ...problemFields,
  disarmed,
});

/** For a workflow that was found with `lock`. An edit that changes nothing makes no revision. */
export async function saveEdit(
  tx: Transaction,
  caller: Caller,
  workflow: Workflow,
  base: number,
  edit: (old: Definition) => Definition,
): Promise<Change<z.infer<typeof editResult>>> {
  requireNewest(base, workflow.revision, "get_workflow");
  const old = await readDefinition(tx, newestOf(workflow));
  const next = edit(old);
  const problems = reportProblems(caller, checkForSave(next));
  const changed = compareDefinitions(old, JSON.parse(JSON.stringify(next)) as Definition).found.length > 0;
  const { entry, ...saved } = changed
    ? await saveDraft(tx, caller, workflow, old, next)
    : { revision: base, entry: null, disarmed: [] };
  return { result: { workflowId: workflow.id, ...saved, changed, ...problems }, entry };
}
