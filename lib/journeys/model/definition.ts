import { z } from "zod";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { actionSchema } from "./action";
import { fieldSchema } from "./field";
import { key, label, unsupported, when } from "./names";

const PAGE_KINDS = ["question", "summary", "taskList", "exit", "confirmation"] as const;
export type PageKind = (typeof PAGE_KINDS)[number];

const taskSchema = z.strictObject({
  id: key,
  title: label.optional(),
  startPage: key,
  when: when.optional(),
  after: z.array(key).optional().describe("Earlier tasks that must be completed first."),
  required: z.boolean().optional(),
});

const pageSchema = z.strictObject({
  id: key,
  title: label.optional(),
  kind: z.enum(PAGE_KINDS).optional().describe("Default: question. summary is check-your-answers."),
  when: when.optional(),
  repeat: key.optional().describe("The ID of its repeating group."),
  fields: z.array(fieldSchema).optional(),
  tasks: z.array(taskSchema).optional(),
  actions: z.array(actionSchema).optional().describe("Run in order, once the page's answers are valid."),
  next: z
    .array(z.strictObject({ to: key, when: when.optional() }))
    .optional()
    .describe("The first route that holds is taken. Default: the following page."),
  unsupported,
});
export type PageDefinition = z.infer<typeof pageSchema>;

const rows = z.int().min(0).max(LIMITS.repeatRows).optional();

const repeatSchema = z.strictObject({
  id: key,
  title: label.optional(),
  min: rows,
  max: rows,
  count: z.union([rows.unwrap(), z.string()]).optional().describe("Fixes the number of rows: a number, or a template."),
});
export type RepeatDefinition = z.infer<typeof repeatSchema>;

const conditionSchema = z.strictObject({ id: key, title: label.optional(), when: when.optional(), unsupported });
export type ConditionDefinition = z.infer<typeof conditionSchema>;

export const formSchema = z.strictObject({
  name: fields.name,
  startPage: key.optional().describe("Default: the first page."),
  fallbackPage: key.optional().describe("Where a page leads when none of its routes holds."),
  pages: z.array(pageSchema).min(1),
  repeats: z.array(repeatSchema).optional(),
  conditions: z.array(conditionSchema).optional(),
});
export type FormDefinition = z.infer<typeof formSchema>;

export const formProblemSchema = z.object({
  severity: z.enum(["error", "warning"]),
  code: z.string(),
  pageId: z.string().nullable(),
  message: z.string(),
  fix: z.string(),
});
export type FormProblem = z.infer<typeof formProblemSchema>;
