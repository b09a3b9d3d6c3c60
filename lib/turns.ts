// Long computing shares the server's one thread with every call, so it goes in slices.
import { setImmediate, setTimeout as sleep } from "node:timers/promises";

/** How long work may hold the thread before it asks for another turn. */
export const SLICE_MS = 2;

/** After work that could not stop for this long, calls get long enough to finish rather than one pass of the loop. */
const OVERRUN_MS = 20;
const REST_MS = 10;

const waiting = new Map<string, (() => void)[]>();
let serving = false;

/** Resolves once the work that was just let go has stopped again. */
const untilItStops = () => new Promise((resolve) => process.nextTick(resolve));

async function serve() {
  serving = true;
  for (let heldMs = 0; waiting.size > 0;) {
    await (heldMs > OVERRUN_MS ? sleep(REST_MS) : setImmediate());
    const began = performance.now();
    // A Map's iterator also visits what is set after it began, so setting a key again sends it to the back.
    for (const [workspaceId, queue] of waiting) {
      waiting.delete(workspaceId);
      queue.shift()?.();
      if (queue.length > 0) waiting.set(workspaceId, queue);
      await untilItStops();
      if ((heldMs = performance.now() - began) >= SLICE_MS) break;
    }
  }
  serving = false;
}

/** However much is waiting, one slice runs between two passes of the event loop, and workspaces take turns at it. */
export function nextTurn(workspaceId: string) {
  return new Promise<void>((resolve) => {
    const queue = waiting.get(workspaceId);
    if (queue) queue.push(resolve);
    else waiting.set(workspaceId, [resolve]);
    if (!serving) void serve();
  });
}
