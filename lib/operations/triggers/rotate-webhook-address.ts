import { z } from "zod";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { changeTrigger, findTrigger } from "@/lib/triggers/state";
import { addressOf, newToken } from "@/lib/triggers/webhook/address";
import { findWorkflow, workflowTarget } from "@/lib/workflows/find";
import { defineChange } from "../define";

export const rotateWebhookAddress = defineChange({
  name: "rotate_webhook_address",
  toolset: "workflows",
  title: "Replace a webhook's address",
  description:
    "Gives the webhook of a workflow (workflowId from list_workflows) a new address. The old one stops working at once, on every server.",
  permission: "operate",
  action: "webhooks.rotated",
  destructive: true,
  input: { workflowId: fields.workflowId },
  output: z.object({ webhookUrl: z.string() }),
  async handle({ tx, caller }, { workflowId }) {
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    const ref = { workspaceId: workflow.workspaceId, workflowId };
    if (!(await findTrigger(tx, ref))?.tokenHash) {
      const hint = "A workflow gets its address when it is first published with a Webhook trigger.";
      throw new Refusal("INVALID_INPUT", `workflowId: “${workflow.name}” has no webhook address.`, hint);
    }
    const token = newToken(ref);
    await changeTrigger(tx, ref, token);
    return {
      result: { webhookUrl: addressOf(ref, token.tokenSealed) },
      entry: { summary: `replaced the webhook address of “${workflow.name}”`, target: workflowTarget(workflow) },
    };
  },
});
