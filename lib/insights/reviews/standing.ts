import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import type { Seat } from "@/lib/access/seat";
import { iso, rowsOf } from "../rows";
import { testSchema, withTests } from "../tests";

export const standingSchema = testSchema.extend({
  failingSince: z.string().nullable().describe("Null unless it is failing now."),
  runs: z.number().describe("Its results since the decision that count toward the pass rate."),
  failures: z.number(),
  flakes: z.number(),
});
export type Standing = z.infer<typeof standingSchema>;

type Counted = Pick<Standing, "testId" | "failingSince" | "runs" | "failures" | "flakes">;

/** By decision: how its test has done on the main line since. A test that the seat does not see is left out. */
export async function standingsOf(
  tx: Transaction,
  seat: Seat,
  decisions: { decisionId: string; testId: string | null }[],
) {
  const ids = decisions.flatMap(({ decisionId, testId }) => (testId ? decisionId : []));
  if (ids.length === 0) return new Map<string, Standing>();
  const rows = await rowsOf<Counted & { decisionId: string }>(
    tx,
    sql`select decision.id as "decisionId", decision.test_id as "testId", since.*,
        (select ${iso(sql`began_at`)} from failing_spells
          where test_id = decision.test_id and not work_in_progress and ended_at = 'infinity') as "failingSince"
      from quality_decisions as decision, lateral (
        select count(*)::int as runs, count(*) filter (where outcome <> 'passed')::int as failures,
          count(*) filter (where retried or flipped)::int as flakes
        from results where test_id = decision.test_id and ran_at >= decision.created_at
          and not work_in_progress and outcome not in ('skipped', 'notAsserted')
      ) as since where decision.id in ${ids}`,
  );
  const seen = await withTests({ tx, seat }, rows);
  return new Map<string, Standing>(seen.map(({ decisionId, ...standing }) => [decisionId, standing]));
}
