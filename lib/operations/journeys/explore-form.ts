import { z } from "zod";
import * as fields from "@/lib/fields";
import { pacer } from "@/lib/forms/pace";
import { todayInUtc } from "@/lib/journeys/answers/moments";
import { findingSchema } from "@/lib/journeys/explore/findings";
import type { Scenario } from "@/lib/journeys/scenarios/schema";
import { LIMITS } from "@/lib/limits";
import { bytesOf, leading, responseBudget } from "../budget";
import { defineTask } from "../define";
import { numberPageInput } from "../paging";
import { testedSchema, withForm } from "./shared";

const tally = z.object({ covered: z.number(), total: z.number() });

export const exploreForm = defineTask({
  name: "explore_form",
  toolset: "journeys",
  title: "Explore a form",
  description:
    "Works out scenarios that between them cover every route of a form (formId from list_forms), ready for testJourney, and " +
    "reports pages that cannot be reached, dead ends and conditions on fields that do not exist. Each scenario asserts what " +
    "the form does now, so check that against what it should do. It sends nothing and stores nothing.",
  permission: "read",
  action: null,
  input: {
    formId: fields.formId,
    today: fields.day.optional().describe("The day that relative dates count from. Default: today in UTC."),
    cursor: numberPageInput.cursor,
    limit: z.int().min(1).max(1000).default(LIMITS.scenariosPerCall).describe("Scenarios to a page."),
  },
  output: z.object({
    tested: testedSchema,
    exhaustive: z.boolean().describe("Every case was tried, so what is not covered cannot happen."),
    coverage: z.object({ pages: tally, routes: tally }),
    findings: z.array(findingSchema),
    findingCount: z.number().describe("More than are listed, where they did not all fit."),
    scenarios: z.array(z.custom<Scenario>().meta({ type: "object" })),
    scenarioCount: z.number(),
    nextCursor: z.string().nullable().describe("Pass as cursor for more scenarios. Null on the last page."),
  }),
  handle: ({ caller }, { formId, today = todayInUtc(), cursor = "0", limit }) =>
    withForm(caller, formId, async ({ form, tested }) => {
      const { explore } = await import("@/lib/journeys/explore/explore");
      const all = await explore(form, today, pacer(caller.workspace.id, LIMITS.journeyMs));
      const room = Math.min(responseBudget(caller), LIMITS.journeyResultBytes) - 1000;
      const findings = leading(all.findings, room / 3);
      const page = all.scenarios.slice(Number(cursor), Number(cursor) + limit);
      const scenarios = page.slice(0, Math.max(1, leading(page, room - bytesOf(findings)).length));
      const end = Number(cursor) + scenarios.length;
      const counts = { findingCount: all.findings.length, scenarioCount: all.scenarios.length };
      return {
        tested,
        ...all,
        findings,
        scenarios,
        ...counts,
        nextCursor: end < counts.scenarioCount ? String(end) : null,
      };
    }),
});
