import { shortCommit } from "@/lib/insights/wording";
import type { Execution } from "../_parts/status";

/** As in: Execution 4 · Rerun of 3 by Ada · main. */
export function originOf({ id, trigger, rerunOf, startedBy, commit, branch }: Execution) {
  const how = { manual: "Started", rerun: `Rerun of ${rerunOf}`, schedule: "Scheduled" }[trigger];
  const who = startedBy.connectionName ?? startedBy.name;
  return [`Execution ${id}`, `${how} by ${who}`, commit && shortCommit(commit), branch].filter(Boolean).join(" · ");
}
