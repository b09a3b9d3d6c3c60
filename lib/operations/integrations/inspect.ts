import type { Caller } from "@/lib/access/seat";
import type { JsonObject } from "@/lib/json";
import { callOutside } from "@/lib/runs/call-outside";

/** Looks at an integration outside any run. It passes the gate like a read. */
export const inspect = (caller: Caller, driver: string, params: JsonObject) =>
  callOutside(caller, "preview", driver, params);
