import { afterAll, beforeAll, inject, vi } from "vitest";
import { openDatabase } from "@/db/client";
import { inWorkspace } from "@/db/workspace";
import { seatsOfPerson } from "@/lib/access/seat";
import { recordResults } from "@/lib/insights/record";
import { invoke } from "@/lib/operations/invoke";
import { environmentFor, testDatabase } from "../support/greenroom";

async function personOf({ userId }) {
  const [seat] = await seatsOfPerson(userId, 1);
  const caller = { ...seat, door: "dashboard", address: null, client: null };
  return Object.assign((name, args = {}) => invoke([caller], name, args), { seat: caller });
}

/** A seeded workspace, whose people call operations in this process as the dashboard does. */
export async function teamOf({ teamId, people }) {
  const [owner, member, viewer] = await Promise.all([people.owner, people.member, people.viewer].map(personOf));
  const record = (results) => inWorkspace(teamId, (tx) => recordResults(tx, owner.seat, results));
  return { teamId, owner, member, viewer, record };
}

/** Opens a database for one file. Returns the function that gives each test a workspace of its own. */
export function useTeams() {
  const teams = [...inject("fixtures").teams];
  let close;
  beforeAll(async () => {
    const database = await testDatabase();
    for (const name of ["GREENROOM_DATA_DIR", "GREENROOM_SECRET_KEY", "DATABASE_URL"])
      vi.stubEnv(name, environmentFor(database)[name]);
    close = await openDatabase(database);
  });
  afterAll(() => close());
  return () => teamOf(teams.shift());
}

/** Every item of a paged answer. */
export async function allOf(call, name, args) {
  const items = [];
  for (let cursor; cursor !== null;) {
    const page = await call(name, { ...args, cursor });
    items.push(...page.items);
    cursor = page.nextCursor;
  }
  return items;
}
