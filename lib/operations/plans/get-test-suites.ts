import { and, sql } from "drizzle-orm";
import { testSuites } from "@/db/schema/plans";
import { findVersion, inVersion } from "@/lib/plans/versions";
import { defineQuery } from "../define";
import { versionOrMain } from "./fields";
import { byName, isLike, listing, numbered, numberedOutput, offsetOf } from "./listing";
import { presentSuites, suiteSchema } from "./present-suite";

const { sorts, filters, text } = byName(testSuites);

const suites = listing({
  sorts: { ...sorts, testType: testSuites.type },
  filters: {
    ...filters,
    testType: isLike(testSuites.type),
    parentId: isLike(sql`${testSuites.parentId}::text`),
    tag: (pattern) => sql`exists (select from unnest(${testSuites.tags}) as tag where ${isLike(sql`tag`)(pattern)})`,
  },
  text: sql`${text} || ' ' || array_to_string(${testSuites.tags}, ' ')`,
});

export const getTestSuites = defineQuery({
  name: "get_test_suites",
  toolset: "plans",
  title: "List test suites",
  description:
    "Lists the test suites of a workspace version, nested ones too. A search looks in names, descriptions and tags. " +
    "create_test_plan takes their IDs, and get_test_suite gives the cases of one.",
  permission: "read",
  input: { ...suites.input, workspace_version_id: versionOrMain },
  output: numberedOutput(suiteSchema),
  async handle({ tx, caller }, { sort, query, workspace_version_id: versionId, ...page }) {
    await findVersion(tx, caller, versionId);
    const where = and(inVersion(testSuites, caller.workspace.id, versionId), suites.where(query));
    const rows = await tx
      .select()
      .from(testSuites)
      .where(where)
      .orderBy(...suites.orderBy(sort))
      .limit(page.size)
      .offset(offsetOf(page));
    const items = (await presentSuites(tx, caller, rows)).map(({ summary }) => summary);
    return numbered(caller, page, await tx.$count(testSuites, where), items);
  },
});
