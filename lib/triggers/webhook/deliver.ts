import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { inWorkspace } from "@/db/workspace";
import { hashToken } from "@/lib/access/tokens";
import { recordRefusal } from "@/lib/activity/refusals";
import { Refusal } from "@/lib/errors";
import { planOf } from "@/lib/workflows/revisions";
import { RUN_TRIGGERED } from "../fire";
import { changeTrigger, errorNow } from "../state";
import type { Answer } from "./answer";
import { type Delivery, eventOf, headerOf } from "./event";
import { findWebhook, type Webhook } from "./find";
import { requireSigned } from "./signature";
import { startDelivery } from "./start";

/** Previews of links and crawlers send GET, and must start nothing. */
const USUAL_METHODS = ["POST", "PUT", "PATCH"];

const USUAL_KEY_HEADERS = ["idempotency-key", "webhook-id", "svix-id", "x-github-delivery", "x-shopify-webhook-id"];

export class WrongMethod extends Refusal {
  constructor(readonly allowed: string[]) {
    super("INVALID_INPUT", `This webhook takes ${allowed.join(", ")}.`, "Its trigger's methods can list others.");
  }
}

async function deliverTo(webhook: Webhook, delivery: Delivery) {
  const { trigger, params } = webhook;
  const { methods = USUAL_METHODS, signature, idempotencyHeader } = params;
  if (!(methods as string[]).includes(delivery.method)) throw new WrongMethod(methods);
  const bytes = await delivery.body();
  if (signature) await requireSigned(trigger.workspaceId, signature, delivery, bytes);
  const data = await eventOf(delivery, bytes, signature?.header);
  const names = idempotencyHeader ? [idempotencyHeader] : USUAL_KEY_HEADERS;
  const key = names.map((name) => headerOf(delivery, name)).find(Boolean);
  const identity = key && {
    idempotencyKey: `${trigger.workflowId} ${hashToken(key)}`,
    fingerprint: hash("sha256", bytes, "base64url"),
  };
  return startDelivery(webhook, await planOf(trigger), { data, ...identity });
}

/** A flood of refusals makes one write of the trigger's last error in this time. */
const lately = new LRUCache<string, true>({ max: 10_000, ttl: 5000 });

async function report({ trigger, caller }: Webhook, refusal: Refusal) {
  if (refusal instanceof WrongMethod || refusal.code === "NOT_FOUND") return;
  const { name } = (await planOf(trigger)).definition;
  const target = { type: "workflow", id: trigger.workflowId, name };
  await recordRefusal(caller, { action: RUN_TRIGGERED, tool: null, attempt: `start “${name}”`, target }, refusal);
  const key = `${trigger.workflowId} ${refusal.code}`;
  if (lately.has(key)) return;
  lately.set(key, true);
  await inWorkspace(trigger.workspaceId, (tx) => changeTrigger(tx, trigger, { lastError: errorNow(refusal) }));
}

/** Any of these may be stale. Admission proves that one is current, and no refusal rests on one alone. */
const known = new LRUCache<string, Webhook>({ max: 10_000 });

/** Starts the run for a request to a webhook's address, and resolves to the answer. Rejects with a Refusal. */
export async function deliver(delivery: Delivery): Promise<Answer> {
  const tokenHash = hashToken(delivery.token);
  let webhook = known.get(tokenHash);
  if (!webhook) known.set(tokenHash, (webhook = await findWebhook(tokenHash)));
  const addressed = { ...webhook, caller: { ...webhook.caller, address: delivery.address } };
  try {
    return await deliverTo(addressed, delivery);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    known.delete(tokenHash);
    const current = await findWebhook(tokenHash);
    known.set(tokenHash, current);
    if (current.trigger.revision !== webhook.trigger.revision) return deliver(delivery);
    await report(addressed, error);
    throw error;
  }
}
