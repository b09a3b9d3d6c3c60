// A small workspace and a large one, seeded once for all the benchmarks that read them.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { inject } from "vitest";
import { tallyRuns } from "@/lib/insights/run-tallies";
import { freshKey } from "../support/client";
import { newDatabase, onServer, serverUrl } from "../support/database";
import { startGreenroom, withDatabase } from "../support/greenroom";
import { chain, save, set } from "../support/workflows";
import { seedExecutions, seedRuns, seedVerdicts } from "./seed-history";
import { seedResults } from "./seed-results";

/** The embedded database is not meant for ten million results. */
const SCALE = Number(process.env.BENCH_SCALE ?? (serverUrl ? 1 : 0.02));
const KEPT = process.env.BENCH_DATABASE;

const SIZES = {
  small: { workflows: 10, runs: 1000, verdicts: 2, executions: 10, tests: 200, results: 10_000 },
  large: {
    workflows: Math.max(50, Math.round(1000 * SCALE)),
    runs: Math.ceil(1e6 * SCALE),
    verdicts: Math.ceil(100 * SCALE),
    executions: Math.ceil(10_000 * SCALE),
    tests: 10_000,
    results: 10_000 * Math.ceil(1000 * SCALE),
  },
};

async function runPlan({ rest }) {
  const test_case_ids = Array.from({ length: 20 }, (_, index) => index + 1);
  const suite = await rest("create_test_suite", { name: "Sample suite", test_type: "WORKFLOW", test_case_ids });
  const devices = [{ browser: "server", suite_ids: [suite.id] }];
  const plan = await rest("create_test_plan", { name: "Sample plan", devices });
  const { id } = await rest("execute_test_plan", { test_plan_id: plan.id });
  await rest("get_test_plan_execution_status", { execution_id: id, waitSeconds: 30 });
  return plan.id;
}

/** The first 50 workflows have 20 cases and the rest have one. Half are Live, and one in 20 is private. */
async function build({ teamId, people, admin, connect }, size) {
  await admin.rest("update_safeguards", { requestsPerMinute: 1_000_000, billableRuns: true });
  const workflowIds = [];
  for (let index = 0; index < size.workflows; index++) {
    const workflowId = await save(admin, { ...chain(set({ index })), name: `Sample workflow ${index}` });
    workflowIds.push(workflowId);
    for (let n = 0; n < (index < 50 ? 20 : 1); n++)
      await admin.rest("create_test_case", { workflowId, name: `Sample case ${n}`, expectedOutput: { index } });
    await admin.rest("run_test_cases", { workflowId, ...freshKey() });
    if (index % 2 === 0) await admin.rest("publish_workflow", { workflowId });
    if (index % 20 === 3) await admin.rest("set_workflow_private", { workflowId, private: true });
  }
  const planId = await runPlan(admin);
  const { rest, connectionId } = await connect("full");
  const { executionId } = await rest("run_workflow_test", {
    workflowId: workflowIds[0],
    writeMode: "preview",
    ...freshKey(),
  });
  return { teamId, people, workflowIds, planId, connectionId, executionId, size };
}

async function seed() {
  const greenroom = await startGreenroom();
  const teams = {};
  try {
    for (const [name, size] of Object.entries(SIZES)) teams[name] = await build(greenroom.workspace(), size);
  } finally {
    await greenroom.stop("SIGTERM");
  }
  await withDatabase(greenroom.database, async (db) => {
    for (const team of Object.values(teams)) {
      const began = performance.now();
      await seedRuns(db, team, team.size.runs);
      await seedVerdicts(db, team, team.size.verdicts);
      await seedExecutions(db, team, team.size.executions);
      await seedResults(team.teamId, team.workflowIds, team.size);
      console.log(`Seeded ${JSON.stringify(team.size)} in ${Math.round((performance.now() - began) / 1000)} s.`);
    }
    await tallyRuns();
    await db.execute(sql`vacuum (analyze)`);
  });
  return { template: greenroom.database, teams };
}

/** The database's comment holds what a later run must know of it. It takes its name only once it is whole. */
async function kept() {
  if (!serverUrl || !/^[a-z_][a-z0-9_]*$/.test(KEPT))
    throw new Error("BENCH_DATABASE is a plain lower-case name for a database on the server at TEST_DATABASE_URL.");
  const [found] = await onServer(
    `select shobj_description(oid, 'pg_database') as teams from pg_database where datname = '${KEPT}'`,
  );
  if (found) return { template: { databaseUrl: new URL(KEPT, serverUrl).href }, teams: JSON.parse(found.teams) };
  const { template, teams } = await seed();
  const name = new URL(template.databaseUrl).pathname.slice(1);
  await onServer(`comment on database ${name} is '${JSON.stringify(teams)}'; alter database ${name} rename to ${KEPT}`);
  return kept();
}

/** A copy of the seeded database, free to be changed, and its `small` and `large` teams. */
export async function seeded() {
  const { scratch } = inject("fixtures");
  const note = join(scratch.root, "seeded.json");
  if (!existsSync(note)) writeFileSync(note, JSON.stringify(await (KEPT ? kept() : seed())));
  const { template, teams } = JSON.parse(readFileSync(note, "utf8"));
  return { database: await newDatabase(scratch, template, { large: true }), teams };
}
