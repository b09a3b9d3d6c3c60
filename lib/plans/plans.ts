import type { Transaction } from "@/db/client";
import { testPlans } from "@/db/schema/plans";
import type { Seat } from "@/lib/access/seat";
import { notFound } from "@/lib/errors";
import { isRow, keyFor } from "./rows";
import type { SuiteTree } from "./suites";

export type TestPlan = typeof testPlans.$inferSelect;

export async function findPlan(tx: Transaction, seat: Seat, id: number): Promise<TestPlan> {
  const [plan] = await tx
    .select()
    .from(testPlans)
    .where(isRow(testPlans, keyFor(seat, id)));
  if (!plan) throw notFound("test plan", id, "get_test_plans");
  return plan;
}

/** Every suite that runs on a device, the nested ones too, once each. */
export const suitesOn = (tree: SuiteTree, suiteIds: number[]) => [...new Set(suiteIds.flatMap(tree.from))];

export const suitesOfPlan = (tree: SuiteTree, { devices }: Pick<TestPlan, "devices">) =>
  suitesOn(tree, [...new Set(devices.flatMap(({ suiteIds }) => suiteIds))]);
