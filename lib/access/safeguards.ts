import { z } from "zod";
import type { WriteMode } from "@/lib/engine/host";
import { Refusal } from "@/lib/errors";
import { DATA_STORE_LEVELS, LEVELS } from "./levels";
import { settingsLink } from "./permissions";
import type { Seat } from "./seat";

export const safeguardsSchema = z.object({
  billableRuns: z.boolean().describe("Whether connections may run for real. Preview works either way."),
  maxConcurrentRuns: z.int().min(1).max(1000).describe("Runs that connections may have in flight at once."),
  monthlyStepCredits: z.int().min(0).max(1_000_000_000),
  monthlyAiTokens: z.int().min(0).max(1_000_000_000_000),
  requestsPerMinute: z.int().min(1).max(1_000_000).describe("For each connection."),
  // An idempotency key lives in its run, and is promised for a week.
  runRetentionDays: z
    .int()
    .min(7)
    .max(3650)
    .describe("How long runs are kept. Results and activity are kept for good."),
  memberLevel: z.enum(LEVELS).exclude(["admin"]).describe("The highest level that a member may grant."),
  memberAllowSecrets: z.boolean().describe("Whether a member may let tests use secrets."),
  memberDataStoreData: z.enum(DATA_STORE_LEVELS).describe("The highest Data Store level that a member may grant."),
  publishGate: z.boolean().describe("Whether a revision must pass its workflow's test cases to be published."),
});

export type Safeguards = z.infer<typeof safeguardsSchema>;

export const SAFEGUARD_LABELS: Record<keyof Safeguards, string> = {
  billableRuns: "Billable runs",
  maxConcurrentRuns: "Concurrent runs",
  monthlyStepCredits: "Monthly step credits",
  monthlyAiTokens: "Monthly AI tokens",
  requestsPerMinute: "Requests a minute",
  runRetentionDays: "Days to keep runs",
  memberLevel: "Highest level for members",
  memberAllowSecrets: "Secrets for members",
  memberDataStoreData: "Data Store level for members",
  publishGate: "Publish gate",
};

/** The pause and Stop all bind connections. They are checked at admission and again before each real effect. */
export function requireUnpaused(seat: Seat, mode: WriteMode) {
  if (!seat.connection) return;
  if (seat.workspace.stopped) {
    throw new Refusal(
      "MCP_PAUSED",
      "An admin has stopped all runs from connections.",
      `An admin can resume them at ${settingsLink(seat)}`,
    );
  }
  if (mode === "execute" && !seat.workspace.billableRuns) {
    throw new Refusal(
      "MCP_PAUSED",
      "Billable runs are off in this workspace, so connections cannot run anything for real.",
      `Pass writeMode: "preview", or ask an admin to turn on Billable runs at ${settingsLink(seat)}`,
    );
  }
}
