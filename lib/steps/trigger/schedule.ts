import { defineStep } from "@/lib/engine/kind";
import { isJsonObject } from "@/lib/json";
import { schedule } from "@/lib/schedules";

export const scheduleTrigger = defineStep({
  key: "trigger/schedule",
  title: "Schedule",
  description: "Starts at set times: by a cron expression in a time zone, or at a fixed interval.",
  effect: "trigger",
  params: schedule,
  literal: ["cron", "timeZone", "every"],
  outputDescription: "{at}: the scheduled time, in ISO form.",
  example: {
    step_number: 1,
    name: "Weekday mornings",
    key: "trigger/schedule",
    params: { cron: "0 9 * * 1-5", timeZone: "Europe/Prague" },
  },
  trigger: { output: (data, _params, now) => ({ at: new Date(now).toISOString(), ...(isJsonObject(data) && data) }) },
});
