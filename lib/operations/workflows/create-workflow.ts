import { and, eq, sql } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { connections } from "@/db/schema/connections";
import { workflows } from "@/db/schema/workflows";
import { definitionSchema } from "@/lib/engine/definition";
import { workflowTarget } from "@/lib/workflows/find";
import { checkForSave, headlineOf, storeRevision } from "@/lib/workflows/save";
import { defineChange } from "../define";
import { problemFields, reportProblems } from "./problems";

export const createWorkflow = defineChange({
  name: "create_workflow",
  toolset: "workflows",
  title: "Create a workflow",
  description:
    "Saves a new workflow as a draft. list_step_types gives each step's key and params. " +
    "A cycle, an unknown key or a link to a missing step is refused; any other problem is saved and listed in the result.",
  permission: "edit",
  action: "workflows.created",
  input: { definition: definitionSchema },
  output: z.object({ workflowId: z.string(), revision: z.number(), ...problemFields }),
  async handle({ tx, caller }, { definition }) {
    const problems = checkForSave(definition);
    const workflow = {
      workspaceId: caller.workspace.id,
      id: uuid(),
      ...headlineOf(definition),
      revision: 1,
      authorId: caller.user.id,
    };
    await tx.insert(workflows).values(workflow);
    await storeRevision(tx, caller, workflow.id, 1, definition);
    // A connection that sees only a list must still see what it has just made.
    if (caller.connection?.workflowIds) {
      await tx
        .update(connections)
        .set({ workflowIds: sql`${connections.workflowIds} || ${workflow.id}::uuid` })
        .where(and(eq(connections.id, caller.connection.id), sql`${connections.workflowIds} is not null`));
    }
    return {
      result: { workflowId: workflow.id, revision: 1, ...reportProblems(caller, problems) },
      entry: {
        summary: `created the workflow “${workflow.name}”`,
        target: workflowTarget(workflow),
        after: { revision: 1, steps: definition.steps.length },
      },
    };
  },
});
