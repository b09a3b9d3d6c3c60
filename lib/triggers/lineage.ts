import { validate as isUuid } from "uuid";
import { member } from "@/lib/engine/values";
import { HANDLER_HEADER } from "@/lib/hooks";
import type { Run } from "@/lib/runs/run";

/** The ID of the Error trigger's run that this is or, by its sender's word, that led to it through webhooks. */
export function handlerBehind({ id, tool, start: { trigger } }: Run) {
  if (tool === "error") return id;
  if (tool !== "webhook" || !trigger || !("data" in trigger)) return undefined;
  const named = ["headers", HANDLER_HEADER].reduce(member, trigger.data);
  return typeof named === "string" && isUuid(named) ? named : undefined;
}
