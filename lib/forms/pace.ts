import { nextTurn, SLICE_MS } from "@/lib/turns";

/** Journeys run on the server's own thread, so they hand it back every few milliseconds. False: time is up. */
export function pacer(workspaceId: string, timeoutMs: number) {
  let sliceBegan = performance.now();
  const deadline = sliceBegan + timeoutMs;
  return (): boolean | Promise<boolean> => {
    const now = performance.now();
    if (now > deadline) return false;
    if (now - sliceBegan < SLICE_MS) return true;
    return nextTurn(workspaceId).then(() => (sliceBegan = performance.now()) <= deadline);
  };
}
