import { and, eq, isNotNull } from "drizzle-orm";
import { systemDb } from "@/db/client";
import { workspaces } from "@/db/schema/tenants";
import { triggers } from "@/db/schema/triggers";
import type { Caller } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import { triggerCaller } from "@/lib/runs/starter";
import type { WebhookParams } from "@/lib/steps/http/new-requests";
import { starterName } from "../fire";
import type { Armed } from "../state";

export interface Webhook {
  trigger: Armed;
  params: WebhookParams;
  caller: Caller;
}

/** Says the same for an address that never was, one that was replaced, and one whose workflow is not Live. */
export const noWebhook = () =>
  new Refusal(
    "NOT_FOUND",
    "No Live workflow has this webhook address.",
    "Publish the workflow, and copy the address from its trigger.",
  );

export async function findWebhook(tokenHash: string): Promise<Webhook> {
  const [found] = await systemDb()
    .select({ trigger: triggers, workspace: workspaces })
    .from(triggers)
    .innerJoin(workspaces, eq(workspaces.id, triggers.workspaceId))
    .where(and(eq(triggers.tokenHash, tokenHash), eq(triggers.type, "webhook"), isNotNull(triggers.revision)));
  if (!found) throw noWebhook();
  const caller = triggerCaller(found.workspace, starterName("webhook"));
  return { trigger: found.trigger as Armed, params: found.trigger.params, caller };
}
