// Counts and filters of runs, against plain arithmetic on the same made-up rows.
import { sql } from "drizzle-orm";
import fc from "fast-check";
import { NIL, v7 as uuid } from "uuid";
import { expect, inject, test } from "vitest";
import { systemDb } from "@/db/client";
import { runRollups, runs } from "@/db/schema/runs";
import { addDays, today } from "@/lib/days";
import { tallyRuns } from "@/lib/insights/run-tallies";
import { invoke } from "@/lib/operations/invoke";
import { RUN_KINDS } from "@/lib/runs/status";
import { chain } from "../support/workflows";
import { allOf, useTeams } from "./support";

const newTeam = useTeams();
const ENDINGS = ["succeeded", "failed", "timeout", "cancelled"];
const QUARTER_MS = 900_000;

const oneOf = (values) => fc.constantFrom(...values);
const draw = (shape, numRuns) => fc.sample(fc.record(shape, { noNullPrototype: true }), { seed: 1, numRuns });

/** The first of its three workflows is hidden from the viewer. */
async function furnished() {
  const team = await newTeam();
  const workflowIds = [];
  for (let index = 0; index < 3; index++)
    workflowIds.push((await team.owner("create_workflow", { definition: chain() })).workflowId);
  await team.owner("set_workflow_private", { workflowId: workflowIds[0], private: true });
  const people = Object.values(inject("fixtures").teams.find(({ teamId }) => teamId === team.teamId).people);
  return { ...team, workflowIds, people };
}

test("runs are counted the same before and after their counts are moved", async () => {
  const { teamId, owner, viewer, workflowIds, people } = await furnished();
  const now = Math.floor(Date.now() / QUARTER_MS) * QUARTER_MS;
  const shape = {
    bucket: oneOf([0, 5, 6, 100, 200, 4000]).map((quarters) => new Date(now - quarters * QUARTER_MS)),
    workflowId: oneOf(workflowIds),
    connectionId: oneOf([NIL, people[0].connectionId, people[1].connectionId]),
    kind: oneOf(["workflow_test", "step_test", "live"]),
    status: oneOf(ENDINGS),
    runs: fc.integer({ min: 1, max: 9 }),
  };
  const rows = draw(shape, 2500).map((row, shard) => ({ ...row, shard, workspaceId: teamId }));
  const total = (counted) => rows.filter(counted).reduce((sum, row) => sum + row.runs, 0);
  const days = { from: addDays(today("UTC"), -4), to: today("UTC"), timeZone: "UTC" };
  const connection = { id: people[0].connectionId, level: "read", workflowIds: [workflowIds[2]], responseBytes: 1e6 };
  const listed = (name, args) => invoke([{ ...owner.seat, connection }], name, args);

  async function check() {
    for (const [call, seen, filter] of [
      [owner, workflowIds],
      [owner, [workflowIds[1]], { workflowId: workflowIds[1] }],
      [viewer, workflowIds.slice(1)],
      [listed, connection.workflowIds],
    ])
      for (const live of [false, true]) {
        const { buckets } = await call("get_run_counts", { ...days, ...filter, live });
        expect(buckets).toHaveLength(5);
        for (const { date, ...counts } of buckets) {
          const asked = (row) =>
            seen.includes(row.workflowId) &&
            (row.kind === "live") === live &&
            row.bucket.toISOString().startsWith(date);
          expect(ENDINGS.map((status) => counts[status])).toEqual(
            ENDINGS.map((status) => total((row) => asked(row) && row.status === status)),
          );
        }
      }
    const { month, connections } = await owner("get_usage");
    expect(connections).toHaveLength(2);
    for (const { connectionId, runs } of connections)
      expect(runs).toBe(
        total((row) => row.connectionId === connectionId && row.bucket.toISOString().startsWith(month)),
      );
  }

  await systemDb().insert(runRollups).values(rows);
  await check();
  await Promise.all([tallyRuns(), tallyRuns()]);
  await check();
  const late = rows.slice(0, 50).map((row) => ({ ...row, shard: -1 - row.shard }));
  rows.push(...late);
  await systemDb().insert(runRollups).values(late);
  await tallyRuns();
  await check();
  expect(await systemDb().execute(sql`select distinct bucket from run_rollups`)).toHaveLength(1);
});

test("every mix of filters lists just the runs that match, newest first, page after page", async () => {
  const { teamId, owner, viewer, workflowIds, people } = await furnished();
  const facets = {
    workflowId: oneOf(workflowIds),
    userId: oneOf([people[0].userId, people[1].userId]),
    connectionId: oneOf([undefined, people[0].connectionId, people[1].connectionId]),
    kind: oneOf(RUN_KINDS),
    writeMode: oneOf(["preview", "execute"]),
    status: oneOf(["succeeded", "failed"]),
  };
  const actor = {
    userId: people[0].userId,
    name: "Sample owner",
    connectionId: null,
    connectionName: null,
    client: null,
  };
  const alike = { revision: 1, actor, door: "rest", tool: "sample", fingerprint: "", deadline: new Date(), start: {} };
  const rows = draw(facets, 200).map((row) => ({
    ...alike,
    ...row,
    mode: row.writeMode,
    workspaceId: teamId,
    id: uuid(),
  }));
  await systemDb().insert(runs).values(rows);

  const filters = fc.sample(fc.record(facets, { requiredKeys: [], noNullPrototype: true }), { seed: 2, numRuns: 25 });
  const single = draw(facets, 2).flatMap((all) => Object.entries(all).map(([key, value]) => ({ [key]: value })));
  for (const [index, filter] of [...single, ...filters].entries()) {
    const call = index % 2 && filter.workflowId !== workflowIds[0] ? viewer : owner;
    const expected = rows.filter(
      (row) =>
        Object.entries(filter).every(([key, value]) => value === undefined || row[key] === value) &&
        (call === owner || row.workflowId !== workflowIds[0]),
    );
    const found = await allOf(call, "list_workflow_executions", { ...filter, limit: 20 });
    expect(found.map(({ executionId }) => executionId)).toEqual(expected.map(({ id }) => id).reverse());
  }
});
