import type { Plan } from "@/lib/engine/plan";
import type { JsonObject } from "@/lib/json";

export const TRIGGER_TYPES = ["manual", "chat", "webhook", "schedule", "poll", "query", "event", "error"] as const;
export type TriggerType = (typeof TRIGGER_TYPES)[number];

const BY_KEY: Record<string, TriggerType> = {
  "trigger/chat": "chat",
  "http/new-requests": "webhook",
  "trigger/schedule": "schedule",
  "trigger/poll": "poll",
  "trigger/query": "query",
  "trigger/event": "event",
  errorTrigger: "error",
};

export const triggerTypeOf = ({ trigger }: Plan): TriggerType => BY_KEY[trigger?.kind.key ?? ""] ?? "manual";

/** As written: the params that decide when a trigger fires hold no templates. */
export const triggerParamsOf = ({ trigger }: Plan) => trigger?.step.params ?? {};

/** The workflows that an Error trigger watches. Null: all others. */
export const watchedBy = (params: JsonObject) =>
  (params.workflowIds as string[] | undefined)?.map((id) => id.toLowerCase()) ?? null;
