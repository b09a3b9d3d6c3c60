import { z } from "zod";
import { weeklySummaries } from "@/db/schema/meetings";
import { Refusal } from "@/lib/errors";
import { queueNext } from "@/lib/insights/reviews/weekly";
import { defineChange } from "../define";
import { findIntegration } from "../integrations/integrations";
import { summarySettings } from "./summaries";

const NEEDS = [
  ["email", "smtp", "mail server"],
  ["slack", "slack", "Slack app"],
] as const;

export const setWeeklySummary = defineChange({
  name: "set_weekly_summary",
  toolset: "admin",
  title: "Set up the weekly summary",
  description: "Sends a summary of the last seven days each week, through a stored mail server, Slack app, or both.",
  permission: "announce",
  action: "summaries.set",
  callsOut: true,
  input: summarySettings,
  output: z.object({ nextAt: z.string() }),
  async handle({ tx, caller }, { weekday, hour, email, slack }) {
    const destinations = { email: email && { ...email, to: [...new Set(email.to)] }, slack };
    if (!email && !slack)
      throw new Refusal("INVALID_INPUT", "The summary has nowhere to go.", "Choose email, Slack or both.");
    for (const [field, type, noun] of NEEDS) {
      const name = destinations[field]?.integration;
      if (name && (await findIntegration(tx, caller, name))?.type !== type) {
        const hint = "Add one in Team settings → Integrations.";
        throw new Refusal("INVALID_INPUT", `${field}: There is no ${noun} named ${name}.`, hint);
      }
    }
    const nextAt = await queueNext(tx, caller.workspace, { weekday, hour });
    const values = { userId: caller.user.id, weekday, hour, destinations, nextAt };
    await tx
      .insert(weeklySummaries)
      .values({ workspaceId: caller.workspace.id, ...values })
      .onConflictDoUpdate({ target: weeklySummaries.workspaceId, set: values });
    return {
      result: { nextAt: nextAt.toISOString() },
      entry: { summary: "set up the weekly summary", after: { weekday, hour, ...destinations } },
    };
  },
});
