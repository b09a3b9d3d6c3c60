import { expect, onTestFinished, test } from "vitest";
import { startGreenroom } from "../support/greenroom";
import { chain, code, saveAndRun } from "../support/workflows";

test("a Code step's time zone is UTC, whatever the server's is", async () => {
  const greenroom = await startGreenroom({ env: { TZ: "America/New_York" } });
  onTestFinished(() => greenroom.stop());
  const source = `return [new Date(0).getHours(), new Date(2030, 6, 1), new Date("2030-01-31T09:00"), String(new Date(0))]`;
  expect((await saveAndRun(greenroom.workspace().admin, chain(code(source)))).output).toEqual([
    0,
    "2030-07-01T00:00:00.000Z",
    "2030-01-31T09:00:00.000Z",
    "Thu Jan 01 1970 00:00:00 GMT+0000",
  ]);
});
