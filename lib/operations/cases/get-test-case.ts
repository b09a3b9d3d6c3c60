import { eq } from "drizzle-orm";
import { z } from "zod";
import { testCases } from "@/db/schema/cases";
import { caseNotFound, findCase, hasWorkflow } from "@/lib/cases/find";
import { whyHidden } from "@/lib/cases/hidden";
import type { AnySpec } from "@/lib/cases/types/fields";
import * as fields from "@/lib/fields";
import { bytesOf, pieceOf, pieceSchema, responseBudget } from "../budget";
import { defineQuery } from "../define";
import { listCases, listedCase } from "./list";

export const getTestCase = defineQuery({
  name: "get_test_case",
  toolset: "cases",
  title: "Read a test case",
  description:
    "Returns a test case (caseId from get_test_cases) with its last result. spec holds what it runs and asserts, " +
    "under the names that create_test_case and update_test_case take. A spec too large for one answer comes as specPiece.",
  permission: "read",
  input: {
    caseId: fields.caseId,
    offset: z.int().min(0).optional().describe("The nextOffset of the specPiece before."),
  },
  output: listedCase.extend({
    spec: z.custom<AnySpec>().meta({ type: "object" }).nullable(),
    specPiece: pieceSchema.nullable(),
    dataHidden: z.boolean().describe("It holds data from a Data Store or a called workflow that you may not read."),
  }),
  async handle({ tx, caller }, { caseId, offset }) {
    const { testCase } = await findCase(tx, caller, caseId);
    const [listed] = await listCases(tx, caller, { where: eq(testCases.id, caseId), limit: 1 });
    if (!listed) throw caseNotFound(caseId);
    const head = {
      ...listed,
      spec: null,
      specPiece: null,
      dataHidden: hasWorkflow(testCase) && (await whyHidden(tx, caller, testCase)) !== undefined,
    };
    if (head.dataHidden) return head;
    const { spec } = testCase;
    const room = responseBudget(caller) - bytesOf(head);
    return offset === undefined && bytesOf(spec) <= room
      ? { ...head, spec }
      : { ...head, specPiece: pieceOf(spec, offset ?? 0, room) };
  },
});
