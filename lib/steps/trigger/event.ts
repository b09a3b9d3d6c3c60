import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { member } from "@/lib/engine/values";
import { isJsonObject } from "@/lib/json";

export const EVENT_TYPES = ["activity", "signal", "needleMover", "conversation"] as const;

export const eventTrigger = defineStep({
  key: "trigger/event",
  title: "Event",
  description: "Starts on each event of one type that is posted to the workspace.",
  effect: "trigger",
  params: z.strictObject({ type: z.enum(EVENT_TYPES) }),
  literal: ["type"],
  outputDescription: "The event under its type's name, as in $.trigger.activity. Test data may be the bare event.",
  example: { step_number: 1, name: "New activity", key: "trigger/event", params: { type: "activity" } },
  trigger: {
    output: (data = {}, { type }) => (isJsonObject(member(data, type)) ? data : { [type]: data }),
    input: (output, { type }) => member(output, type) ?? null,
  },
});
