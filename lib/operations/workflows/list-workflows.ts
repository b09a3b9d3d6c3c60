import { and, desc, inArray, isNull } from "drizzle-orm";
import { z } from "zod";
import { workflows } from "@/db/schema/workflows";
import * as fields from "@/lib/fields";
import { visibleTo } from "@/lib/workflows/find";
import { defineQuery } from "../define";
import { holding, olderThan, pageInput, pageOf, pageOutput } from "../paging";
import { summarize, workflowSummary } from "./summary";

export const listWorkflows = defineQuery({
  name: "list_workflows",
  toolset: "workflows",
  title: "List workflows",
  description: "Lists the workflows that you can see, newest first, each with its workflowId and revision.",
  permission: "read",
  input: {
    search: fields.search,
    workflowIds: z.array(fields.workflowId).max(1000).optional().describe("Only these."),
    ...pageInput,
  },
  output: pageOutput(workflowSummary),
  async handle({ tx, caller }, { search, workflowIds, cursor, limit }) {
    const rows = await tx
      .select()
      .from(workflows)
      .where(
        and(
          visibleTo(caller),
          isNull(workflows.deletedAt),
          holding(workflows.name, search),
          workflowIds && inArray(workflows.id, workflowIds),
          olderThan(workflows.id, cursor),
        ),
      )
      .orderBy(desc(workflows.id))
      .limit(limit + 1);
    return pageOf(caller, rows.map(summarize), limit, (item) => item.workflowId);
  },
});
