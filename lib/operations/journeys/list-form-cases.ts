import { and, gt } from "drizzle-orm";
import { z } from "zod";
import { testCases } from "@/db/schema/cases";
import type { JourneySpec } from "@/lib/cases/types/journey";
import * as fields from "@/lib/fields";
import { casesOfForm, scenariosOfForm } from "@/lib/forms/cases";
import { findForm } from "@/lib/forms/find";
import { LIMITS } from "@/lib/limits";
import { amongIds } from "@/lib/plans/rows";
import { bytesOf, responseBudget } from "../budget";
import { listCases, listedCase } from "../cases/list";
import { defineQuery } from "../define";
import { numberPageInput, pageOf, pageOutput } from "../paging";

export const listFormCases = defineQuery({
  name: "list_form_cases",
  toolset: "journeys",
  title: "List a form's test cases",
  description:
    "Lists the JOURNEY cases of a form (formId from list_forms), oldest first, each with its scenario and its last result.",
  permission: "read",
  input: {
    formId: fields.formId,
    cursor: numberPageInput.cursor,
    limit: z.int().min(1).max(LIMITS.casesPerForm).default(LIMITS.scenariosPerCall).describe("Cases to a page."),
  },
  output: pageOutput(
    listedCase.extend({
      scenario: z
        .custom<JourneySpec["scenario"]>()
        .meta({ type: "object" })
        .nullable()
        .describe("Null where it is too large for this answer. get_test_case gives it in pieces."),
    }),
  ),
  async handle({ tx, caller }, { formId, cursor, limit }) {
    await findForm(tx, caller, formId);
    const where = and(casesOfForm(caller, formId), gt(testCases.id, Number(cursor ?? 0)));
    const listed = await listCases(tx, caller, { where, limit: limit + 1 });
    const ids = listed.map(({ id }) => id);
    const scenarios = await scenariosOfForm(tx, caller, formId, amongIds(testCases.id, ids));
    const items = listed.map((item) => {
      const scenario = scenarios.get(item.id) ?? null;
      return { ...item, scenario: bytesOf(scenario) > responseBudget(caller) / 2 ? null : scenario };
    });
    return pageOf(caller, items, limit, ({ id }) => String(id));
  },
});
