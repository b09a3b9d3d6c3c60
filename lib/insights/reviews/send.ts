import type { Caller } from "@/lib/access/seat";
import { StepFailure } from "@/lib/engine/failure";
import type { JsonObject } from "@/lib/json";
import { callOutside } from "@/lib/runs/call-outside";
import { asEmail, asSlack, type Summary } from "./summary-text";

export interface Destinations {
  email: { integration: string; to: string[] } | null;
  slack: { integration: string; channel: string } | null;
}

export interface Delivery {
  at: string;
  /** Empty where it reached everyone. */
  problems: string[];
}

/** One destination's failure does not keep it from the other. Resolves to what went wrong. */
export async function sendSummary(caller: Caller, { email, slack }: Destinations, summary: Summary) {
  async function send(label: string, driver: string, params: JsonObject) {
    const answer = await callOutside(caller, "execute", driver, params);
    const problems = answer instanceof StepFailure ? [answer] : (answer.warnings ?? []);
    return problems.map(({ message }) => `${label}: ${message}`);
  }
  const problems = await Promise.all([
    email ? send("Email", "email", { ...email, ...asEmail(summary) }) : [],
    slack ? send("Slack", "slack", { ...slack, ...asSlack(summary) }) : [],
  ]);
  return problems.flat();
}
