import { DATA_STORE_LEVELS, reaches } from "@/lib/access/levels";
import { settingsLink } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { StepFailure } from "@/lib/engine/failure";

/** Why this seat's tests may not read or write a Data Store. Undefined where they may. */
export function storeRefusal(seat: Seat, needed: "read" | "write") {
  const held = seat.connection?.dataStoreData;
  if (!held || reaches(DATA_STORE_LEVELS, held, needed)) return undefined;
  const message = `A Data Store ${needed} needs the Data Store level ${needed}, and this connection has ${held}.`;
  return new StepFailure("MCP_TEST_DATA_STORE_REFUSED", message, {
    hint: `An admin can change that at ${settingsLink(seat)}`,
  });
}
