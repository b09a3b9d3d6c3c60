import { inWorkspace } from "@/db/workspace";
import { Refusal } from "@/lib/errors";
import { deliver, findSummary } from "@/lib/insights/reviews/weekly";
import { defineTask } from "../define";
import { deliverySchema } from "./summaries";

const name = "send_weekly_summary";

export const sendWeeklySummary = defineTask({
  name,
  toolset: "admin",
  title: "Send the weekly summary now",
  description: "Really sends the summary to its saved recipients. The next one still goes out at its time.",
  permission: "announce",
  action: "summaries.sent",
  callsOut: true,
  input: {},
  output: deliverySchema,
  async handle({ caller }) {
    const settings = await inWorkspace(caller.workspace.id, (tx) => findSummary(tx, caller.workspace.id));
    if (!settings) throw new Refusal("INVALID_INPUT", "The weekly summary is off.", "Save its recipients first.");
    return deliver(caller, settings.destinations, name);
  },
});
