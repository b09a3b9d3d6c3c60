import { z } from "zod";
import type { Workflow } from "@/lib/workflows/find";

export const workflowSummary = z.object({
  workflowId: z.string(),
  name: z.string(),
  revision: z.number().describe("The newest. Pass it to update_workflow as baseRevision."),
  liveRevision: z.number().nullable().describe("The published one, if any."),
  private: z.boolean(),
  isChat: z.boolean().describe("It starts on a chat message."),
  authorId: z.string().describe("The user who created it."),
  updatedAt: z.string(),
});

export const summarize = (workflow: Workflow): z.infer<typeof workflowSummary> => ({
  workflowId: workflow.id,
  name: workflow.name,
  revision: workflow.revision,
  liveRevision: workflow.liveRevision,
  private: workflow.private,
  isChat: workflow.isChat,
  authorId: workflow.authorId,
  updatedAt: workflow.updatedAt.toISOString(),
});
