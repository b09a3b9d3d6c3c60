import type { Transaction } from "@/db/client";
import type { Seat } from "@/lib/access/seat";
import { workflowsUsing } from "@/lib/workflows/uses";
import { DEFAULT_MODEL } from "./providers";
import { findModel } from "./stored";

/** The default model is also used by every step that names none. */
export async function workflowsUsingModels(tx: Transaction, seat: Seat, names: readonly string[]) {
  const using = await workflowsUsing(tx, seat, "model", [...names, DEFAULT_MODEL]);
  const usual = await findModel(tx, seat.workspace.id);
  return new Map(
    names.map((name) => {
      const labels = name === usual?.name ? [name, DEFAULT_MODEL] : [name];
      const seen = new Set<string>();
      const workflows = labels
        .flatMap((label) => using.get(label) ?? [])
        .sort((a, b) => Number(b.live) - Number(a.live) || a.name.localeCompare(b.name))
        .filter(({ workflowId }) => !seen.has(workflowId) && seen.add(workflowId));
      return [name, workflows];
    }),
  );
}
