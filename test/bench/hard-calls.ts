// What a sample call does not show: filters that match little, a caller who is not shown everything, a busy workflow.
import { addDays, today } from "@/lib/days";
import { freshKey } from "../support/client";

const longAgo = () => new Date(Date.now() - 60 * 86_400_000).toISOString();
const busy = ({ workflowIds }) => ({ workflowId: workflowIds[0] });
const preview = () => ({ writeMode: "preview", ...freshKey() });
const idle = ({ people }) => people.viewer;
const quarter = () => ({ from: addDays(today("UTC"), -89), to: today("UTC") });

export const pastYear = () => ({ from: addDays(today("UTC"), -364), to: today("UTC") });
const elsewhere = () => ({ ...pastYear(), timeZone: "Asia/Kolkata" });

const each = (name, calls) => Object.entries(calls).map(([about, argsOf]) => [name, about, argsOf]);

/** The operation, what is hard, its arguments, and the role of a person who calls it through the dashboard. */
export const HARD_CALLS = [
  ...each("list_activity", {
    refused: () => ({ outcome: "refused" }),
    "a rare action": () => ({ action: "workspaces.created" }),
    "an idle person": (team) => ({ userId: idle(team).userId }),
    "old refusals": ({ connectionId }) => ({ connectionId, outcome: "refused", to: longAgo() }),
    "filters that never meet": ({ people }) => ({ connectionId: people.owner.connectionId, action: "runs.started" }),
  }),
  ...each("list_workflow_executions", {
    "old failures": () => ({ status: "failed", to: longAgo() }),
    "an unused mode": () => ({ writeMode: "execute" }),
    "an unused kind": () => ({ kind: "live" }),
    "a rare kind": () => ({ kind: "step_test" }),
    "an idle connection": (team) => ({ connectionId: idle(team).connectionId }),
    "an idle person": (team) => ({ userId: idle(team).userId }),
    "a quiet workflow": ({ workflowIds }) => ({ workflowId: workflowIds[9] }),
    "busy, an idle person": (team) => ({ ...busy(team), userId: idle(team).userId }),
    "busy, an unused kind": (team) => ({ ...busy(team), kind: "live" }),
    "busy, an unused status": (team) => ({ ...busy(team), status: "timeout" }),
  }),
  ["list_workflow_executions", "some hidden", () => ({}), "viewer"],
  ["get_run_counts", "some hidden", quarter, "viewer"],
  ["get_test_trends", "another zone", elsewhere],
  ["get_trend_rankings", "another zone", elsewhere],
  ["get_trend_rankings", "some hidden", pastYear, "viewer"],
  ["get_test_breakdown", "a search", () => ({ ...pastYear(), by: "workflow", search: "flow 4" })],
  ["list_workflows", "no match", () => ({ search: "no such name" })],
  ["describe_connection", "busy", ({ connectionId }) => ({ connectionId })],
  ["run_workflow_test", "busy", (team) => ({ ...busy(team), ...preview() })],
  ["test_step", "busy", (team) => ({ ...busy(team), step: 2, ...preview() })],
  ["run_test_cases", "20 old cases", (team) => ({ ...busy(team), ...freshKey() })],
  ["create_quality_review", "a quarter", () => ({ title: "Sample review", ...quarter() })],
];

/** The path in the workspace, its query, and who opens it. */
export const HARD_PAGES = [
  ["", "?days=90"],
  ["", "", "viewer"],
  ["/trends", "?days=365"],
  ["/trends", "", "viewer"],
  ["/trends", "?days=365", "viewer"],
  ["/trends", "?days=90&source=e2e"],
  ["/activity", "?outcome=refused"],
];
