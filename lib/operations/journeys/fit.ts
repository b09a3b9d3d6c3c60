// Cuts results down to the response budget, and names what was cut.
import type { ScenarioResult } from "@/lib/journeys/scenarios/run";
import { bytesOf, clip, leading } from "../budget";

/** The lists in turn take what room is left. Returns those that lost items. */
export function fitLists<Whole extends object>(whole: Whole, names: (keyof Whole & string)[], bytes: number) {
  if (bytes === Infinity) return { fitted: whole, cut: [] };
  const lists = whole as Record<string, unknown[] | undefined>;
  const present = names.filter((name) => lists[name]);
  const fitted = { ...lists, ...Object.fromEntries(present.map((name) => [name, []])) };
  let room = bytes - bytesOf(fitted);
  for (const name of present) room -= bytesOf((fitted[name] = leading(lists[name] ?? [], room))) - 2;
  return { fitted: fitted as Whole, cut: present.filter((name) => fitted[name]?.length !== lists[name]?.length) };
}

const TEXT_BYTES = 300;

/** For one that is too large. The verdict, the status and each assertion's outcome are the last to go. */
function fitResult(result: ScenarioResult, bytes: number): ScenarioResult {
  const { execution, values, tasks, truncated = [], ...rest } = result;
  const isLarge = (value: unknown) => bytesOf(value) > bytes / 8;
  const assertions = result.assertions.map((one) => (isLarge(one.actual) ? { ...one, actual: undefined } : one));
  const { route, message, ...ending } = {
    ...execution,
    message: execution.message && clip(execution.message, TEXT_BYTES),
  };
  const kept = { tasks: isLarge(tasks) ? {} : tasks, values: isLarge(values) ? undefined : values };
  const { fitted, cut } = fitLists(
    { ...rest, ...kept, ending, message, route, assertions },
    ["assertions", "incomplete", "validation", "route", "actions", "unusedAnswers", "trace"],
    bytes - 200,
  );
  const dropped = Object.entries({ tasks, values, actual: result.assertions.find((one) => isLarge(one.actual)) });
  const { ending: _ending, message: _message, route: shown, ...outer } = fitted;
  return {
    ...outer,
    execution: { ...ending, message, route: shown },
    truncated: [
      ...new Set([...truncated, ...cut, ...dropped.filter(([, value]) => isLarge(value)).map(([name]) => name)]),
    ],
  };
}

/** Each has an equal share of the room, and what the smaller ones leave goes to the larger. */
export function fitResults(results: ScenarioResult[], bytes: number): ScenarioResult[] {
  const fitted = [...results];
  const bySize = results
    .map((result, index) => ({ result, index, size: bytesOf(result) }))
    .sort((a, b) => a.size - b.size);
  let room = bytes;
  for (const [place, { result, index, size }] of bySize.entries()) {
    const share = room / (results.length - place);
    room -= size <= share ? size : bytesOf((fitted[index] = fitResult(result, share)));
  }
  return fitted;
}
