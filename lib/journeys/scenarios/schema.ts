import { z } from "zod";
import { anyJson } from "@/lib/engine/definition";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { fixtureSchema } from "../model/action";
import { key } from "../model/names";
import { STATUSES, TASK_STATUSES } from "../run/events";

const repeatIndex = z.int().min(0).optional();
const fromOne = z.int().min(1).optional();
const answers = fields.jsonObject.optional();

const CONTROLS = ["submit", "back", "change", "selectTask", "addRow", "removeRow", "stop"] as const;

const stepSchema = z.strictObject({
  pageId: key.describe("The step waits until this page is shown."),
  visit: fromOne.describe("From 1. A page that comes back with errors is visited again."),
  repeatIndex: repeatIndex.describe("From 0: the row that the page shows, or the row to change or remove."),
  control: z
    .enum(CONTROLS)
    .optional()
    .describe("Default: selectTask with taskId, change with targetPageId, else submit."),
  answers,
  taskId: key.optional(),
  targetPageId: key.optional().describe("The page whose Change link is followed, from a summary."),
});
export type Step = z.infer<typeof stepSchema>;

export const controlOf = ({ control, taskId, targetPageId }: Step) =>
  control ?? (taskId !== undefined ? "selectTask" : targetPageId !== undefined ? "change" : "submit");

const holds = z.boolean().optional().describe("False asserts the opposite.");

const assertionSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("completed"), value: holds }),
  z.strictObject({ kind: z.literal("status"), value: z.enum(STATUSES) }),
  z.strictObject({
    kind: z.literal("validationFailure"),
    fieldId: key.optional(),
    pageId: key.optional(),
    repeatIndex,
    code: key.optional(),
    message: z.string().optional().describe("Text that the message holds."),
    value: holds,
  }),
  z.strictObject({ kind: z.literal("route"), value: z.array(key) }),
  z.strictObject({ kind: z.literal("pageVisited"), pageId: key, value: holds }),
  z.strictObject({ kind: z.literal("pageNotVisited"), pageId: key }),
  z.strictObject({
    kind: z.literal("value"),
    path: key.describe("Such as address.town or people[0].name."),
    value: anyJson,
  }),
  z.strictObject({ kind: z.literal("taskStatus"), taskId: key, value: z.enum(TASK_STATUSES) }),
  z.strictObject({
    kind: z.literal("action"),
    actionId: key,
    count: z.int().min(0).optional().describe("Default: at least once."),
    invocation: fromOne,
    payload: fields.jsonObject.optional().describe("What the payload must contain."),
    exact: z.boolean().optional(),
  }),
]);
export type Assertion = z.infer<typeof assertionSchema>;

export const outputSchema = z.strictObject({
  detail: z.enum(["summary", "trace"]).optional(),
  values: z.array(key).max(LIMITS.journeySelectors).optional().describe("Paths to return, as in a value assertion."),
});

export const limitsSchema = z.strictObject({
  maxTransitions: z.int().min(1).max(LIMITS.maxTransitions).optional().describe(`Default: ${LIMITS.transitions}.`),
  timeoutMs: z
    .int()
    .min(1)
    .max(LIMITS.maxJourneyMs)
    .optional()
    .describe(`For the whole call. Default: ${LIMITS.journeyMs}.`),
});

export const defaultsSchema = z.strictObject({
  answers: answers.describe('By field ID. Omit one to keep the value shown; "" or [] submits it blank.'),
  repeatRows: fields.mapOf(z.array(fields.jsonObject)).optional().describe("By repeat ID."),
  steps: z.array(stepSchema).optional(),
  mocks: z
    .strictObject({
      actions: fields
        .mapOf(
          z.union(
            [fixtureSchema, z.array(fixtureSchema)],
            `Expected a fixture, such as {"status": 200}, or a list of them`,
          ),
        )
        .optional()
        .describe("By action ID: a fixture, or one for each invocation."),
      missing: z.enum(["configured", "needsMock"]).optional(),
    })
    .optional(),
  today: fields.day.optional().describe("The day that relative dates count from. Default: today in UTC."),
  assertions: z.array(assertionSchema).optional(),
});

export const scenarioSchema = z.strictObject({
  id: fields.plainText(200),
  ...defaultsSchema.shape,
  maxTransitions: limitsSchema.shape.maxTransitions,
  output: outputSchema.optional(),
});
export type Scenario = z.infer<typeof scenarioSchema>;
export type Defaults = z.infer<typeof defaultsSchema>;
