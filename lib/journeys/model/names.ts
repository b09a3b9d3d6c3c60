// What the schemas of forms and scenarios share.
import { z } from "zod";
import { jsonObject } from "@/lib/fields";

export const key = z.string().min(1).max(500);

export const label = z.string().max(5000);

export const choiceId = z.union([z.string(), z.number(), z.boolean()]);
export type ChoiceId = z.infer<typeof choiceId>;

export const when = z.union([key, jsonObject]).describe("A condition, or the ID of one in conditions.");
export type When = z.infer<typeof when>;

export const unsupported = label
  .optional()
  .describe("Why it cannot be modelled. Scenarios that meet it are incomplete.");
