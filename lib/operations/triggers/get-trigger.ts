import { z } from "zod";
import { may } from "@/lib/access/permissions";
import { stepErrorSchema } from "@/lib/engine/trace";
import * as fields from "@/lib/fields";
import { findTrigger } from "@/lib/triggers/state";
import { TRIGGER_TYPES, triggerTypeOf } from "@/lib/triggers/types";
import { addressOf } from "@/lib/triggers/webhook/address";
import { findWorkflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { defineQuery } from "../define";

export const getTrigger = defineQuery({
  name: "get_trigger",
  toolset: "workflows",
  title: "Read a trigger's state",
  description:
    "Says whether the trigger of a workflow (workflowId from list_workflows) is armed, when it next fires or looks, and what " +
    "last went wrong. publish_workflow arms it. A webhook's address is shown to Full access only: whoever has it can start live runs.",
  permission: "read",
  input: { workflowId: fields.workflowId },
  output: z.object({
    type: z.enum(TRIGGER_TYPES).describe("Of the Live revision, or else of the newest."),
    armed: z.boolean().describe("It starts runs by itself. Never true of a manual or chat trigger."),
    liveRevision: z.number().nullable(),
    nextAt: z.string().nullable().describe("A schedule's next time, or the next look of a poll or a query."),
    lastAt: z.string().nullable().describe("The last time, answered look or accepted request."),
    lastError: stepErrorSchema.extend({ at: z.string() }).nullable(),
    webhookUrl: z.string().nullable().describe("Null below Full access, and until the webhook is first published."),
  }),
  async handle({ tx, caller }, { workflowId }) {
    const workflow = await findWorkflow(tx, caller, workflowId);
    const { workspaceId, liveRevision } = workflow;
    const trigger = await findTrigger(tx, { workspaceId, workflowId });
    const type = trigger?.revision ? trigger.type : triggerTypeOf(await planOf(newestOf(workflow), tx));
    const shown = type === "webhook" && may(caller, "operate");
    return {
      type,
      armed: Boolean(trigger?.revision) && type !== "manual" && type !== "chat",
      liveRevision,
      nextAt: trigger?.nextAt?.toISOString() ?? null,
      lastAt: trigger?.lastAt?.toISOString() ?? null,
      lastError: trigger?.lastError ?? null,
      webhookUrl: shown && trigger?.tokenSealed ? addressOf(trigger, trigger.tokenSealed) : null,
    };
  },
});
