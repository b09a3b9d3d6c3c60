import { z } from "zod";
import { findSuite } from "@/lib/plans/suites";
import { defineQuery } from "../define";
import { suiteId } from "./fields";
import { presentSuite, suiteSchema } from "./present-suite";

export const getTestSuite = defineQuery({
  name: "get_test_suite",
  toolset: "plans",
  title: "Read a test suite",
  description:
    "Returns a test suite (suiteId from get_test_suites) with the IDs of its cases, in the order that they run. " +
    "get_test_cases lists those cases by suiteId.",
  permission: "read",
  input: { suiteId },
  output: suiteSchema.extend({ testCaseIds: z.array(z.number()) }),
  async handle({ tx, caller }, { suiteId }) {
    const { summary, testCaseIds } = await presentSuite(tx, caller, await findSuite(tx, caller, suiteId));
    return { ...summary, testCaseIds };
  },
});
