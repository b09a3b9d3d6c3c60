import { z } from "zod";
import { actorSchema } from "@/lib/activity/entry";
import { lastPublication, readGate } from "@/lib/cases/gate";
import * as fields from "@/lib/fields";
import { findWorkflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { defineQuery } from "../define";
import { gateSchema, gateVerdict, presentGate } from "./gate";

export const getPublishGate = defineQuery({
  name: "get_publish_gate",
  toolset: "cases",
  title: "Read the publish gate",
  description:
    "Says whether its test cases let a revision of a workflow (workflowId from list_workflows) be published, which ones do not, " +
    "and which were deleted or weakened since the last publish. It changes nothing.",
  permission: "read",
  input: { workflowId: fields.workflowId, revision: fields.revision.optional().describe("Default: the newest.") },
  output: gateSchema.extend({
    enabled: z.boolean().describe("The workspace's Publish gate safeguard."),
    live: z
      .object({
        revision: z.number(),
        verdict: gateVerdict,
        overrideReason: z.string().nullable(),
        publishedAt: z.string(),
        publishedBy: actorSchema,
      })
      .nullable()
      .describe("How the revision that is Live met the gate."),
  }),
  async handle({ tx, caller }, input) {
    const workflow = await findWorkflow(tx, caller, input.workflowId);
    const { revision = workflow.revision } = input;
    await planOf({ ...newestOf(workflow), revision }, tx);
    const live = await lastPublication(tx, workflow, workflow.liveRevision ?? 0);
    return {
      ...presentGate(caller, await readGate(tx, caller, workflow, revision)),
      enabled: caller.workspace.publishGate,
      live: live
        ? {
            revision: live.revision,
            verdict: live.verdict,
            overrideReason: live.overrideReason,
            publishedAt: live.createdAt.toISOString(),
            publishedBy: live.actor,
          }
        : null,
    };
  },
});
