import { Cron } from "croner";
import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { messageOf } from "@/lib/errors";
import { isJsonObject } from "@/lib/json";

export const intervalParam = z
  .string()
  .regex(/^[1-9]\d{0,3}[mhd]$/, 'Expected minutes, hours or days, such as "15m", "6h" or "1d"');

const params = z
  .strictObject({
    cron: z.string().max(200).optional().describe("Five fields: minute, hour, day of month, month, day of week."),
    timeZone: z.string().max(100).optional().describe("For cron, such as Europe/Prague. Default: UTC."),
    every: intervalParam.optional(),
  })
  .superRefine(({ cron, timeZone = "UTC", every }, context) => {
    const refuse = (message: string, ...path: string[]) => context.addIssue({ code: "custom", message, path });
    if ((cron === undefined) === (every === undefined)) return refuse('Give either "cron" or "every"');
    try {
      new Intl.DateTimeFormat("en", { timeZone });
    } catch {
      return refuse("Expected a time zone such as Europe/Prague", "timeZone");
    }
    if (cron === undefined) return;
    try {
      if (!/^(@\w+|\S+(\s+\S+){4})$/.test(cron.trim())) refuse("Expected five fields, such as 0 9 * * 1-5", "cron");
      else if (!new Cron(cron, { timezone: timeZone }).nextRun()) refuse("No date ever matches it", "cron");
    } catch (error) {
      refuse(messageOf(error), "cron");
    }
  });

export const scheduleTrigger = defineStep({
  key: "trigger/schedule",
  title: "Schedule",
  description: "Starts at set times: by a cron expression in a time zone, or at a fixed interval.",
  effect: "trigger",
  params,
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
