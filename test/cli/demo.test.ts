import { expect, inject, test } from "vitest";
import { addDays, today } from "@/lib/days";
import { visitor } from "../support/dashboard";
import { environmentFor, testDatabase, withDatabase } from "../support/greenroom";
import { greenroomCommand } from "./support";

test("demo makes a workspace marked as sample, with a regression, a fix and a flaky test", async () => {
  const database = await testDatabase();
  const { email, userId } = inject("fixtures").teams[0].people.owner;
  const { stdout } = await greenroomCommand(environmentFor(database), "demo", "--email", email);
  const [teamId] = stdout.match(/(?<=\/w\/)\S+/);
  await withDatabase(database, async () => {
    const owner = visitor({ userId, sessionVersion: 1 });
    expect((await owner.seats()).find(({ workspace }) => workspace.sample).workspace.id).toBe(teamId);
    const changes = await owner.call("get_test_changes", { teamId, from: addDays(today("UTC"), -6), to: today("UTC") });
    const names = (kind) => changes[kind].items.map(({ name }) => name).sort();
    expect(names("newlyFailing")).toEqual([
      "A refund of 2,000 is held",
      "A refund of 501 is held",
      "Several small lines add up to a hold",
    ]);
    expect(names("fixed")).toEqual(["Capitals make no difference"]);
    expect(names("newlyFlaky")).toEqual(["Checkout takes a card"]);
    // The day that the demo was made ran all that the day before did, so the regression is the only drop.
    const { buckets } = await owner.call("get_test_trends", { teamId });
    expect(buckets.at(-1).passRate).toBe(buckets.at(-2).passRate);
    const { items } = await owner.call("get_usage_by_connection", { teamId });
    expect(items).toMatchObject([{ name: "Sample AI client", refusals: 1 }]);
  });
});
