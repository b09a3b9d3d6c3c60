import { expect, test } from "vitest";
import { nextTurn, SLICE_MS } from "@/lib/turns";

test("long work lets the event loop pass after every slice, and workspaces take turns", async () => {
  const order = [];
  let passes = 0;
  let working = true;
  const count = () => working && (passes++, setImmediate(count));
  setImmediate(count);
  async function work(workspaceId) {
    for (let slice = 0; slice < 3; slice++) {
      await nextTurn(workspaceId);
      order.push({ workspaceId, passes });
      for (const end = performance.now() + SLICE_MS; performance.now() <= end;);
    }
  }
  await Promise.all([...Array(8).fill("busy"), "other"].map(work));
  working = false;
  expect(new Set(order.map((slice) => slice.passes)).size).toBe(27);
  expect(order.slice(0, 6).map((slice) => slice.workspaceId)).toEqual(Array(3).fill(["busy", "other"]).flat());
});
