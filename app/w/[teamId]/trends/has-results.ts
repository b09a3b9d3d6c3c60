import type { Seat } from "@/lib/access/seat";
import { load } from "@/lib/transports/web/dashboard";
import { readScope } from "./read-scope";

/** In the last year, on the main line or as work in progress. */
export async function hasResults(seat: Seat) {
  const year = { ...readScope(seat, {}, 365), by: "source", limit: 1 } as const;
  const on = async (workInProgress: boolean) =>
    (await load("get_test_breakdown", { ...year, workInProgress })).count > 0;
  return (await on(false)) || on(true);
}
