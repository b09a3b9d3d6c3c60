import { differences } from "@/lib/cases/compare";
import { formatPath } from "@/lib/cases/paths";
import { equals, member, type Value } from "@/lib/engine/values";
import type { Json } from "@/lib/json";
import type { Journey } from "../run/journey";
import { keysOf } from "./check";
import type { Played } from "./play";
import type { Assertion } from "./schema";

/** `final`: going further could not have changed the finding. */
interface Finding {
  holds: boolean;
  actual: Json;
  final?: boolean;
}

/** Null where the route as it stands has nothing there. */
export function valueAt(journey: Journey, path: string): Json {
  const [name, ...keys] = keysOf(journey.form, path) ?? [];
  return keys.reduce<Value>(member, name === undefined ? undefined : journey.read(name)) ?? null;
}

/** For what, once it has happened, stays so. */
const happened = (did: boolean, expected: boolean, actual: Json = did): Finding => ({
  holds: did === expected,
  actual,
  final: did,
});

function findAction(
  { actionId, count, invocation, payload, exact }: Assertion & { kind: "action" },
  journey: Journey,
): Finding {
  const calls = journey.calls.made.filter((call) => call.actionId === actionId);
  const counted = { count: calls.length };
  if (count !== undefined && calls.length !== count)
    return { holds: false, actual: counted, final: calls.length > count };
  if (count === 0) return { holds: payload === undefined && invocation === undefined, actual: counted };
  const chosen = calls.filter((call) => (invocation ?? call.invocation) === call.invocation);
  const faults = chosen.map((call) => differences(payload ?? call.payload, call.payload, { exact }).next().value);
  const fault = faults.includes(undefined) ? undefined : faults.at(-1);
  if (!fault) return { holds: chosen.length > 0, actual: counted, final: chosen.length > 0 && count === undefined };
  const mismatch = { path: formatPath(fault.keys), expected: fault.expected ?? null, actual: fault.actual ?? null };
  return { holds: false, actual: { ...counted, mismatch }, final: invocation !== undefined };
}

export function find(assertion: Assertion, { journey, status }: Played, route: string[]): Finding {
  const is = (actual: Json, expected: Json): Finding => ({ holds: equals(actual, expected), actual });
  switch (assertion.kind) {
    case "completed":
      return is(status === "completed", assertion.value ?? true);
    case "status":
      return is(status, assertion.value);
    case "route":
      return { ...is(route, assertion.value), final: route.some((id, index) => id !== assertion.value[index]) };
    case "pageVisited":
      return happened(route.includes(assertion.pageId), assertion.value ?? true);
    case "pageNotVisited":
      return { ...happened(route.includes(assertion.pageId), false), actual: !route.includes(assertion.pageId) };
    case "value":
      return is(valueAt(journey, assertion.path), assertion.value);
    case "taskStatus":
      return is(journey.walk?.tasks.get(assertion.taskId) ?? null, assertion.value);
    case "action":
      return findAction(assertion, journey);
    case "validationFailure": {
      const { fieldId, pageId, repeatIndex, code, message = "", value = true } = assertion;
      const did = journey.validation.some(
        (error) =>
          [undefined, error.fieldId, journey.form.fields.get(error.fieldId)?.source.alias].includes(fieldId) &&
          (pageId ?? error.pageId) === error.pageId &&
          (repeatIndex ?? error.repeatIndex) === error.repeatIndex &&
          (code ?? error.code) === error.code &&
          error.message.includes(message),
      );
      return happened(did, value);
    }
  }
}
