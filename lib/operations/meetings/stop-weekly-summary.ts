import { z } from "zod";
import { weeklySummaries } from "@/db/schema/meetings";
import { isSummaryOf } from "@/lib/insights/reviews/weekly";
import { defineChange } from "../define";

export const stopWeeklySummary = defineChange({
  name: "stop_weekly_summary",
  toolset: "admin",
  title: "Turn off the weekly summary",
  description: "Stops the weekly summary and forgets its recipients.",
  permission: "announce",
  action: "summaries.stopped",
  destructive: true,
  input: {},
  output: z.object({ stopped: z.boolean().describe("False where it was off already.") }),
  async handle({ tx, caller }) {
    const [was] = await tx.delete(weeklySummaries).where(isSummaryOf(caller.workspace.id)).returning();
    return {
      result: { stopped: was !== undefined },
      entry: was ? { summary: "turned off the weekly summary", before: { ...was.destinations } } : null,
    };
  },
});
