// Test data for a trigger: a first draft of it, and what is wrong with one that a person has typed.
import type { Plan, PlannedStep, Read } from "@/lib/engine/plan";
import { inventFor, readsInto, type Wanted } from "@/lib/engine/synthetic";
import { triggerInput, triggerOutput } from "@/lib/engine/trigger";
import { member, type Value } from "@/lib/engine/values";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import { EVENT_TYPES } from "@/lib/steps/trigger/event";

const WRAPPERS = ["row", ...EVENT_TYPES];
const MOST_PROBLEMS = 10;

/** What such an event always holds, by the trigger's key or the event's type. */
const USUAL: Record<string, JsonObject> = {
  "trigger/chat": { message: "Hello" },
  activity: { activity_id: "sample-activity", account_id: "sample-account", timestamp: "2030-01-31T09:00:00.000Z" },
  errorTrigger: {
    workflowId: "sample-workflow",
    workflowName: "Sample workflow",
    executionId: "sample-run",
    failure: { stepNumber: 2, code: "HTTP_ERROR", message: "A sample failure." },
  },
};

const OF_TYPE: Record<string, Json> = { number: 1, integer: 1, boolean: true, object: {}, array: [] };

function leavesOf(value: Json, path: Wanted["path"]): Wanted[] {
  if (!isJsonObject(value)) return [{ path, like: value }];
  return Object.entries(value).flatMap(([name, field]) => leavesOf(field, [...path, name]));
}

function wantedBy(schema: Value, path: Wanted["path"]): Wanted[] {
  if (!isJsonObject(schema)) return [];
  const { properties, items, type } = schema;
  const given = member(schema.examples, 0) ?? schema.default ?? schema.const ?? member(schema.enum, 0);
  if (given !== undefined) return [{ path, like: given }];
  if (isJsonObject(properties))
    return Object.entries(properties).flatMap(([name, field]) => wantedBy(field, [...path, name]));
  if (isJsonObject(items)) return wantedBy(items, [...path, 0]);
  return [{ path, like: schema.minimum ?? member(OF_TYPE, String(type)) }];
}

/** The key under which the trigger puts bare test data, such as `row`. */
function wrapperOf(plan: Plan) {
  const data = {};
  return Object.entries(triggerOutput(plan, { data }) ?? {}).find(([, value]) => value === data)?.[0];
}

/** What a step reads of the items of a repeater around it, where that repeater goes through a list of the trigger's. */
function itemReads(plan: Plan, trigger: PlannedStep, reader: PlannedStep): Read[] {
  const { owner } = reader;
  if (!owner?.kind.loopBranch) return [];
  const list = readsOfStep(plan, trigger, owner).find(({ like }) => Array.isArray(like));
  const reads = readsInto(plan, owner, reader).filter(({ root }) => root === "item");
  return list ? reads.map((read) => ({ ...read, path: [...list.path, ...read.path] })) : [];
}

const readsOfStep = (plan: Plan, trigger: PlannedStep, reader: PlannedStep) => [
  ...readsInto(plan, trigger, reader),
  ...itemReads(plan, trigger, reader),
];

const readsOf = (plan: Plan, trigger: PlannedStep) =>
  [...plan.steps.values()].flatMap((reader) => readsOfStep(plan, trigger, reader).map((read) => ({ ...read, reader })));

/** The trigger's testingData, or else a value for each thing that its input schema names or a step reads. */
export function sampleFor(plan: Plan, trigger: PlannedStep): JsonObject {
  const saved = trigger.step.testingData === undefined ? undefined : triggerOutput(plan, undefined);
  if (isJsonObject(saved)) return saved;
  const wrapper = wrapperOf(plan);
  const inside = wrapper === undefined ? [] : [wrapper];
  const empty = triggerOutput(plan, { data: {} });
  const usual = USUAL[trigger.step.key] ?? USUAL[wrapper ?? ""] ?? (wrapper ? {} : empty);
  const invented = inventFor([
    ...wantedBy(plan.definition.inputSchema, inside),
    ...leavesOf(usual, inside),
    // A step that reads `row` from an activity is wrong, and a sample must not hide that.
    ...readsOf(plan, trigger).filter(({ path: [top] }) => !wrapper || member(empty, top ?? "") !== undefined),
  ]);
  const sample = isJsonObject(invented) ? invented : {};
  return wrapper && typeof (sample[wrapper] ?? "") === "string" ? { ...sample, [wrapper]: {} } : sample;
}

/** In sentences. None of them stops a test. */
export function problemsOfSample(plan: Plan, trigger: PlannedStep, data: JsonObject): string[] {
  const output = triggerOutput(plan, { data });
  const problems = new Set<string>();
  const fault = plan.checkInput?.(triggerInput(plan, output));
  if (fault) problems.add(`It does not fit the workflow's input schema: ${fault}.`);
  for (const { root, path, text, mayBeMissing, reader } of readsOf(plan, trigger)) {
    if (root === "item" || mayBeMissing || path.reduce<Value>(member, output) !== undefined) continue;
    problems.add(`Step ${reader.step.step_number} reads ${text}, which would be empty.`);
  }

  const wrapper = wrapperOf(plan);
  const foreign = WRAPPERS.find((key) => key !== wrapper && isJsonObject(data[key]));
  const lacksOwn = wrapper && WRAPPERS.includes(wrapper) ? !(wrapper in data) : problems.size > 0;
  const own = wrapper ? `puts its data under “${wrapper}”` : "takes its data at the top";
  const shape = foreign && lacksOwn ? [`“${foreign}” is the shape of another kind of trigger. This one ${own}.`] : [];
  return [...shape, ...problems].slice(0, MOST_PROBLEMS);
}
