// A year of results for up to 10,000 tests. The rows are made in SQL for speed, and stored by the product's own function.
import { sql } from "drizzle-orm";
import { inWorkspace } from "@/db/workspace";

const ROUNDS_AT_ONCE = 10;

/** 50 workflows of 20 cases, 1,000 tests in each of three browsers, and three sources of 2,000. A suite has 20 tests. */
const testsOf = (workflowIds, count) => sql`
  select n, n / 20 as suite, case when n < 1000 then n / 20 else 50 + n / 1000 end as job,
    case when n < 1000 then 'greenroom' when n < 4000 then 'e2e' else 'unit-' || n / 2000 end as source,
    coalesce((array['chromium', 'firefox', 'webkit'])[n / 1000], '') as browser,
    (${`{${workflowIds.slice(0, 50).join()}}`}::uuid[])[n / 20 + 1] as workflow_id
  from generate_series(0, ${count - 1}) n`;

/** A number from 0 to 1 that depends on `of` alone. */
const chance = (of, salt) => sql.raw(`(hashint8extended(${of}, ${salt}) & 1048575) / 1048576::float8`);
const key = (of, salt) => sql.raw(`hashint8extended(${of}, ${salt}) & 9223372036854775807`);

/**
 * Every test runs once in a round, each job at a time of its own. In any week 2% of the tests are broken, another 4%
 * are always flaky, and any test may fail now and then: about 3% of results are failures. One round in seven is on a
 * branch, and two rounds share a commit.
 */
const rowsOf = (tests, first, last, rounds, now) => sql`
  select (${key("n", 1)}, ${key("suite", 2)}, hashtext(source || browser)::bigint & 4294967295, source, 'Suite ' || suite, browser,
    workflow_id, case when n < 1000 then n + 1 end, 'com.example.Sample' || suite, 'sample test ' || n, '', 'Team ' || suite % 25,
    case when outcome in ('failed', 'errored') then ${key("cause", 3)} end, 'AssertionError', 'Sample cause ' || cause,
    date_trunc('milliseconds', ${now}::timestamptz - interval '365 days' * (1 - (round + ${chance("round * 100 + job", 4)} * 0.9) / ${rounds})
      + suite % 50 * interval '20 seconds'),
    ${key("round / 2", 5)}, exp(${chance("n", 6)} * 9 + luck), round % 7 = 0, unsteady and luck > 0.9, false, null, outcome,
    case when outcome = 'failed' then 'Sample cause ' || cause || ': expected 1 but got 2' end,
    case when n >= 1000 then md5((round / 2)::text) end, case when round % 7 = 0 then 'sample-branch' else 'main' end,
    case when n < 1000 then 1 end, null, null, null, null, null)::new_result
  from (
    select *, case when broken or luck < 0.003 or unsteady and luck < 0.15 then 'failed' when luck < 0.004 then 'errored'
        when n % 97 = 0 then 'skipped' else 'passed' end as outcome,
      case when broken then n % 300 + week * 300 else (luck * 1e6)::int % 5 end as cause
    from (
      select *, ${chance("n * 100000::bigint + round", 7)} as luck, ${chance("n", 8)} < 0.04 as unsteady,
        ${chance("n * 100 + week", 9)} < 0.02 as broken
      from (select round, round * 52 / ${rounds} as week from generate_series(${first}::int, ${last}::int) round) as rounds,
        (${tests}) as tests offset 0
    ) as drawn offset 0
  ) as judged order by n, round`;

export async function seedResults(teamId, workflowIds, size) {
  const tests = testsOf(workflowIds, size.tests);
  const [rounds, now] = [Math.ceil(size.results / size.tests), new Date().toISOString()];
  for (let first = 0; first < rounds; first += ROUNDS_AT_ONCE) {
    const last = Math.min(first + ROUNDS_AT_ONCE, rounds) - 1;
    await inWorkspace(teamId, async (tx) => {
      await tx.execute(sql`select set_config('work_mem', '128MB', true)`);
      await tx.execute(sql`select record_results(array(${rowsOf(tests, first, last, rounds, now)}))`);
    });
  }
}
