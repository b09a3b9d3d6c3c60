import { z } from "zod";
import { anyJson } from "@/lib/engine/definition";
import { jsonObject, mapOf } from "@/lib/fields";
import { key, unsupported, when } from "./names";

export const ACTION_TYPES = ["http", "connector", "feed", "document", "email"] as const;
export type ActionType = (typeof ACTION_TYPES)[number];

const KINDS = ["status", "error", "scenario", "result", "rows", "outcome"] as const;
type FixtureKind = (typeof KINDS)[number];

/** What stands in for the outside world. Its one leading key says which kind it is. */
export const fixtureSchema = z
  .strictObject({
    status: z.int().min(100).max(599).optional().describe("An HTTP response, with body and headers."),
    body: anyJson.optional(),
    headers: jsonObject.optional(),
    error: key.optional().describe("A transport error, such as timeout."),
    scenario: key.optional().describe("One of a connector's scenarios."),
    result: anyJson.optional(),
    rows: z.array(anyJson).optional(),
    outcome: z.enum(["success", "failure"]).optional(),
  })
  .refine(
    (fixture) => KINDS.filter((kind) => fixture[kind] !== undefined).length === 1,
    `Give exactly one of ${KINDS.join(", ")}`,
  );
export type Fixture = z.infer<typeof fixtureSchema>;

export const actionSchema = z.strictObject({
  id: key,
  type: z.enum(ACTION_TYPES),
  when: when.optional(),
  params: jsonObject.describe(
    "Templates. http: url, method, headers, body. connector: connector, operation, input. feed: feed, query. " +
      "document: template, fileName, pdfFields. email: to, subject, body, template, data.",
  ),
  onError: z.enum(["stop", "continue"]).optional(),
  mock: fixtureSchema.optional(),
  scenarios: mapOf(fixtureSchema).optional().describe("A connector's fixtures, by name."),
  unsupported,
});
export type ActionDefinition = z.infer<typeof actionSchema>;

/** The first of `params` is required. */
export const ACTIONS: Record<ActionType, { params: [string, ...string[]]; fixtures: FixtureKind[]; sample: Fixture }> =
  {
    http: {
      params: ["url", "method", "headers", "body"],
      fixtures: ["status", "error"],
      sample: { status: 200, body: {} },
    },
    connector: {
      params: ["connector", "operation", "input"],
      fixtures: ["scenario", "result", "error"],
      sample: { result: {} },
    },
    feed: { params: ["feed", "query"], fixtures: ["rows", "error"], sample: { rows: [] } },
    document: {
      params: ["template", "fileName", "pdfFields"],
      fixtures: ["outcome", "error"],
      sample: { outcome: "success" },
    },
    email: {
      params: ["to", "subject", "body", "template", "data"],
      fixtures: ["outcome", "error"],
      sample: { outcome: "success" },
    },
  };

/** Why the fixture cannot stand in for the action, if it cannot. */
export function misfit({ id, type, scenarios = {} }: ActionDefinition, fixture: Fixture): string | undefined {
  const { fixtures } = ACTIONS[type];
  if (!fixtures.some((kind) => fixture[kind] !== undefined))
    return `The ${type} action "${id}" takes a fixture with ${fixtures.join(" or ")}.`;
  const { scenario } = fixture;
  if (scenario !== undefined && !Object.hasOwn(scenarios, scenario))
    return `The connector "${id}" has no scenario "${scenario}". It has: ${Object.keys(scenarios).join(", ") || "none"}.`;
}

/** What templates read as the action's result. */
export function resultOf(action: ActionDefinition, given: Fixture) {
  const fixture = (given.scenario === undefined ? given : action.scenarios?.[given.scenario]) ?? given;
  const ok = fixture.error === undefined && fixture.outcome !== "failure" && (fixture.status ?? 200) < 400;
  return { ok, ...fixture };
}
export type ActionResult = ReturnType<typeof resultOf>;
