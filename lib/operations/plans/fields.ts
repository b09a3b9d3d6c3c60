// The arguments that the plan tools share. The documented ones keep their snake_case.
import { z } from "zod";
import { PLATFORMS } from "@/lib/cases/types/kind";
import { losingNoKey } from "@/lib/engine/definition";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import type { Settings } from "@/lib/plans/settings";
import { MAIN_VERSION } from "@/lib/plans/versions";
import { schedule } from "@/lib/schedules";

const id = (description: string) => z.int32().min(1).describe(description);

export const suiteId = id("From get_test_suites or create_test_suite.");
export const planId = id("From get_test_plans or create_test_plan.");
export const executionId = id(
  "From execute_test_plan, execute_test_case, rerun_test_plan or get_test_plan_executions.",
);
export const resultId = id("A result's id, from get_test_case_results.");
export const versionId = id("From get_workspace_versions.");
export const versionOrMain = versionId
  .default(MAIN_VERSION.id)
  .describe("From get_workspace_versions. Default: 1, Main.");

export const description = z.string().max(1000);

const tagList = z.array(fields.plainText(50)).max(20);

export const suiteFields = {
  name: fields.name,
  test_case_ids: z.array(fields.caseId).max(LIMITS.casesPerSuite).describe("From get_test_cases, in the order to run."),
  description,
  tags: z.union([z.array(z.string()), z.string()]).describe("A list, or one text with commas between them."),
  parent_id: z.int32().min(0).describe("The suite to nest it in, from get_test_suites. 0: the top level."),
};

export function tagsOf(given: string | string[]) {
  const tags = (Array.isArray(given) ? given : given.split(",")).map((tag) => tag.trim()).filter(Boolean);
  return parseInput(z.object({ tags: tagList }), { tags: [...new Set(tags)] }).tags;
}

export const targetFields = {
  browser: fields.plainText(100).describe('A device_key or a device\'s name from get_available_devices, or "server".'),
  platform: z
    .enum(PLATFORMS)
    .optional()
    .describe("Browser, or Devices for an emulated phone or tablet. Default: what browser names."),
};

export const devices = z
  .array(
    z.strictObject({
      ...targetFields,
      suite_ids: z
        .array(suiteId)
        .min(1)
        .max(LIMITS.suitesPerVersion)
        .describe("Each runs with the suites nested in it."),
      title: fields.name.optional().describe("Default: the browser's or device's name."),
    }),
  )
  .min(1)
  .max(LIMITS.targetsPerPlan)
  .describe("Targets, each with its suites. Suites that need no browser run once, on the target server.");

const BASE_URL = "Expected an address such as https://staging.example.com, with no password, query or fragment";

const seconds = z.int().min(1).max(LIMITS.maxStepSeconds);

/** What one execution may set for itself. */
export const overrideFields = {
  knowledge_id: fields
    .plainText(120)
    .optional()
    .describe('From list_test_notes: the knowledge that guides steps in plain words, or "none".'),
  baseUrl: z
    .url({ protocol: /^https?$/, error: BASE_URL })
    .max(2000)
    .regex(/^https?:\/\/[^@/{}?#\s]+(\/[^{}?#\s]*)?$/i, BASE_URL)
    .nullable()
    .optional()
    .describe("What the cases' paths are added to."),
  variables: losingNoKey(z.record(z.string().regex(/^[A-Za-z_]\w{0,63}$/), z.string().max(2000)))
    .refine((all) => Object.keys(all).length <= LIMITS.planVariables, `At most ${LIMITS.planVariables} variables`)
    .optional()
    .describe("Text by name, for the cases' templates. Everyone in the workspace can read it, so put no secret here."),
};

export const settingFields = {
  parallel_nodes: z
    .int()
    .min(1)
    .max(LIMITS.parallelNodes)
    .optional()
    .describe("How many cases run at once. Default: 1."),
  page_timeout: seconds.optional().describe("Seconds to wait for a page, or for an API's answer. Default: 30."),
  element_timeout: seconds.optional().describe("Seconds to wait for an element. Default: 30."),
  retries: z
    .int()
    .min(0)
    .max(LIMITS.caseRetries)
    .optional()
    .describe("How often a failed case is run again. Default: 0."),
  persona_id: fields
    .plainText(120)
    .optional()
    .describe('From list_test_notes: the persona that guides steps in plain words, or "default".'),
  ...overrideFields,
};

export const scheduleField = schedule
  .nullable()
  .optional()
  .describe("Arms a schedule that runs the plan as you, which needs Full access. Null removes it.");

export function settingsWith(old: Settings, given: z.infer<z.ZodObject<typeof settingFields>>): Settings {
  return {
    parallelNodes: given.parallel_nodes ?? old.parallelNodes,
    pageTimeout: given.page_timeout ?? old.pageTimeout,
    elementTimeout: given.element_timeout ?? old.elementTimeout,
    retries: given.retries ?? old.retries,
    baseUrl: given.baseUrl === undefined ? old.baseUrl : given.baseUrl,
    variables: given.variables ?? old.variables,
    knowledgeId: given.knowledge_id ?? old.knowledgeId,
    personaId: given.persona_id ?? old.personaId,
  };
}

export const disarmed = z
  .array(z.string())
  .describe("A sentence for each plan whose schedule this change has disarmed.");

export const deleted = z.object({ deleted: z.literal(true) });
