// What the weekly summary's operations share.
import { z } from "zod";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { integrationName } from "../integrations/integrations";

export const summarySettings = {
  weekday: z.int().min(1).max(7).describe("1 is Monday."),
  hour: z.int().min(0).max(23).describe("In the workspace's time zone."),
  email: z
    .strictObject({
      integration: integrationName,
      to: z.array(fields.email).min(1, "Name at least one recipient").max(LIMITS.emailRecipients),
    })
    .nullable()
    .default(null),
  slack: z
    .strictObject({ integration: integrationName, channel: fields.plainText(200) })
    .nullable()
    .default(null),
};

export const deliverySchema = z.object({
  at: z.string(),
  problems: z.array(z.string()).describe("Empty where it reached everyone."),
});
