import { z } from "zod";
import { CHANGE_KINDS, changesSchema, readKinds } from "@/lib/insights/changes";
import { leading, responseBudget } from "../budget";
import { readInHalves } from "@/lib/insights/view";
import { defineTask } from "../define";
import { questionInput, rankingInput, sliceOf } from "./question";

/** Finding the newly flaky tests is as much work as all of these. */
const LIGHT_KINDS = CHANGE_KINDS.filter((kind) => kind !== "newlyFlaky");

export const getTestChanges = defineTask({
  name: "get_test_changes",
  toolset: "insights",
  title: "List what changed in the tests",
  description:
    "Lists the tests that are newly failing, fixed, newly flaky, new or no longer running in a period. " +
    "A newly failing test comes with its suspect: the revision, edit or commit where it began, and who made it.",
  permission: "read",
  action: null,
  input: {
    ...questionInput,
    kind: z.enum(CHANGE_KINDS).optional().describe("Lists only this kind. The others keep their counts."),
    ...rankingInput,
    cursor: rankingInput.cursor.describe("With kind: how many of its tests to pass over."),
  },
  output: changesSchema,
  async handle({ caller }, input) {
    const { newlyFailing, fixed, newlyFlaky, ...rest } = await readInHalves(
      caller,
      input,
      (view) => readKinds(view, LIGHT_KINDS, sliceOf(input), input.kind),
      (view) => readKinds(view, ["newlyFlaky"], sliceOf(input), input.kind),
    );
    const changes = { newlyFailing, fixed, newlyFlaky, ...rest };
    const filled = Object.values(changes).filter(({ items }) => items.length > 0);
    for (const { items } of filled)
      items.length = Math.max(1, leading<unknown>(items, (responseBudget(caller) - 500) / filled.length).length);
    return changes;
  },
});
