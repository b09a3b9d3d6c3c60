// Long computing shares the server's one thread with every call, so it goes in slices.
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { RoundRobin } from "./round-robin";

/** How long work may hold the thread before it asks for another turn. */
export const SLICE_MS = 2;

/** After work that could not stop for this long, calls get long enough to finish rather than one pass of the loop. */
const OVERRUN_MS = 20;
const REST_MS = 10;

const waiting = new RoundRobin<() => void>();
let serving = false;

/** Resolves once the work that was just let go has stopped again. */
const untilItStops = () => new Promise((resolve) => process.nextTick(resolve));

async function serve() {
  serving = true;
  for (let heldMs = 0; !waiting.isEmpty;) {
    await (heldMs > OVERRUN_MS ? sleep(REST_MS) : setImmediate());
    const began = performance.now();
    for (const [, [letGo]] of waiting.turns(1)) {
      letGo?.();
      await untilItStops();
      if ((heldMs = performance.now() - began) >= SLICE_MS) break;
    }
  }
  serving = false;
}

/** However much is waiting, one slice runs between two passes of the event loop, and workspaces take turns at it. */
export function nextTurn(workspaceId: string) {
  return new Promise<void>((resolve) => {
    waiting.add(workspaceId, resolve);
    if (!serving) void serve();
  });
}
