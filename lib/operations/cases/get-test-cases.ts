import { and, gt } from "drizzle-orm";
import { z } from "zod";
import { testCases } from "@/db/schema/cases";
import { CASE_TYPES } from "@/lib/cases/types/all";
import * as fields from "@/lib/fields";
import { amongIds } from "@/lib/plans/rows";
import { findSuite } from "@/lib/plans/suites";
import { findWorkflow } from "@/lib/workflows/find";
import { defineQuery } from "../define";
import { holding, matching, numberPageInput, pageOf, pageOutput } from "../paging";
import { suiteId } from "../plans/fields";
import { caseStatus, listCases, listedCase } from "./list";

export const getTestCases = defineQuery({
  name: "get_test_cases",
  toolset: "cases",
  title: "List test cases",
  description:
    "Lists test cases, oldest first: of one workflow (workflowId from list_workflows), or of all that you can see. Each has " +
    "its last result, its mismatches, and whether the workflow or the case has changed since. get_test_case gives one in full.",
  permission: "read",
  input: {
    workflowId: fields.workflowId.optional(),
    suiteId: suiteId.optional().describe("Only the cases of this suite, from get_test_suites."),
    type: z.enum(CASE_TYPES).optional(),
    status: caseStatus.optional(),
    query: fields.name.optional().describe("Only cases whose name holds this text."),
    ...numberPageInput,
  },
  output: pageOutput(listedCase),
  async handle({ tx, caller }, { workflowId, suiteId, type, status, query, cursor, limit }) {
    if (workflowId) await findWorkflow(tx, caller, workflowId);
    const where = and(
      matching(testCases.workflowId, workflowId),
      suiteId ? amongIds(testCases.id, (await findSuite(tx, caller, suiteId)).caseIds) : undefined,
      matching(testCases.type, type),
      holding(testCases.name, query),
      gt(testCases.id, Number(cursor ?? 0)),
    );
    return pageOf(caller, await listCases(tx, caller, { where, status, limit: limit + 1 }), limit, ({ id }) =>
      String(id),
    );
  },
});
