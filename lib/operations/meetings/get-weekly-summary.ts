import { z } from "zod";
import { inWorkspace } from "@/db/workspace";
import { composeSummary } from "@/lib/insights/reviews/summary";
import { findSummary } from "@/lib/insights/reviews/weekly";
import { defineTask } from "../define";
import { deliverySchema, summarySettings } from "./summaries";

export const getWeeklySummary = defineTask({
  name: "get_weekly_summary",
  toolset: "admin",
  title: "Read the weekly summary",
  description: "Gives when and where the weekly summary goes, how the last one fared, and what it would say now.",
  permission: "announce",
  action: null,
  input: {},
  output: z.object({
    settings: z
      .object({ ...summarySettings, nextAt: z.string(), lastDelivery: deliverySchema.nullable() })
      .nullable()
      .describe("Null while it is off."),
    preview: z.object({
      subject: z.string(),
      sections: z.array(z.object({ heading: z.string(), lines: z.array(z.string()) })),
    }),
  }),
  async handle({ caller }) {
    const { subject, sections } = await composeSummary(caller);
    const preview = { subject, sections };
    const found = await inWorkspace(caller.workspace.id, (tx) => findSummary(tx, caller.workspace.id));
    if (!found) return { settings: null, preview };
    const { weekday, hour, destinations, nextAt, lastDelivery } = found;
    return { settings: { weekday, hour, ...destinations, nextAt: nextAt.toISOString(), lastDelivery }, preview };
  },
});
