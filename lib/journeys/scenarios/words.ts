// Scenarios in words, for results and for pages.
import { counted } from "@/lib/counted";
import { identityOf, shorten } from "@/lib/engine/values";
import type { Json } from "@/lib/json";
import type { Form } from "../model/form";
import type { Status, TaskStatus } from "../run/events";
import type { Assertion, Scenario } from "./schema";

export const ENDINGS: Record<Status, string> = {
  completed: "completes the form",
  exited: "reaches an exit",
  validationStopped: "is held by a refused answer",
  actionFailed: "is held by a failed action",
  deadEnd: "meets a dead end",
  stopped: "stops part of the way",
  error: "meets an error",
  needsInput: "needs a step",
  needsMock: "needs a mock",
  limitReached: "reaches a limit",
};

export const TASK_WORDS: Record<TaskStatus, string> = {
  notStarted: "Not started",
  inProgress: "In progress",
  completed: "Completed",
  cannotStart: "Cannot start yet",
  notApplicable: "Not applicable",
};

const valueInWords = (value: unknown) =>
  shorten(
    Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === "string")
      ? value.join(", ")
      : JSON.stringify(value ?? null),
    200,
  );

export function assertionInWords(assertion: Assertion): string {
  const not = "value" in assertion && assertion.value === false ? "not " : "";
  switch (assertion.kind) {
    case "completed":
      return `The form is ${not}completed`;
    case "status":
      return `The journey ${ENDINGS[assertion.value]}`;
    case "route":
      return `The route is ${valueInWords(assertion.value)}`;
    case "pageVisited":
      return `The page “${assertion.pageId}” is ${not}shown`;
    case "pageNotVisited":
      return `The page “${assertion.pageId}” is not shown`;
    case "value":
      return `${assertion.path} is ${valueInWords(assertion.value)}`;
    case "taskStatus":
      return `The task “${assertion.taskId}” has the status ${TASK_WORDS[assertion.value]}`;
    case "validationFailure":
      return `${assertion.fieldId ?? "An answer"} is ${not}refused${assertion.code ? ` (${assertion.code})` : ""}`;
    case "action": {
      const { actionId, count, payload } = assertion;
      const times = count === undefined ? "" : count === 1 ? " once" : ` ${count} times`;
      return `The action “${actionId}” runs${times}${payload ? ` with ${valueInWords(payload)}` : ""}`;
    }
  }
}

/** What a failed assertion found. A long route is cut short, so its first wrong page is named. */
export function findingInWords(assertion: Assertion, actual: unknown) {
  if (assertion.kind !== "route") return `Found ${valueInWords(actual)}.`;
  const [expected, found] = [assertion.value, actual as string[]];
  const at = [...expected, undefined].findIndex((id, index) => id !== found[index]);
  const named = (id: string | undefined) => (id === undefined ? "the end" : `“${id}”`);
  return `At page ${at + 1} it found ${named(found[at])}, not ${named(expected[at])}.`;
}

/** A name for one of the explorer's scenarios, from what it predicts. */
export function exploredName(form: Form, { id, assertions = [] }: Scenario) {
  const route = assertions.find((one) => one.kind === "route")?.value ?? [];
  const status = assertions.find((one) => one.kind === "status")?.value ?? "completed";
  // Exits often have one title, and the question before is what tells them apart.
  const isAfter = status === "exited" && route.length > 1;
  const last = form.pages.get(route.at(isAfter ? -2 : -1) ?? "");
  const place = shorten(last?.source.title || (last?.id ?? ""), 50).replace(/[\p{Cc}\p{Cs}]/gu, " ");
  const where =
    status === "completed" ? `in ${counted(route.length, "page")}` : `${isAfter ? "after" : "at"} “${place}”`;
  return `${id.replace("route-", "Route ")} ${ENDINGS[status]} ${where}`;
}

/** Equal for two scenarios that do and assert the same. The explorer's differ by the day on which it ran. */
export const samenessOf = ({ id: _id, today, ...rest }: Partial<Scenario>, { anyDay }: { anyDay: boolean }) =>
  identityOf(JSON.parse(JSON.stringify(anyDay ? rest : { ...rest, today })) as Json);
