import { CircleCheck, FileText, ListChecks, ListTodo, LogOut, Repeat } from "lucide-react";
import { count } from "@/app/_ui/format";
import { goalOf, routesOf } from "@/lib/journeys/explore/coverage";
import type { Form, Page } from "@/lib/journeys/model/form";
import type { When } from "@/lib/journeys/model/names";
import type { JourneyEvent } from "@/lib/journeys/run/events";
import { isJsonObject, type Json } from "@/lib/json";
import type { GraphEdge, GraphNode, NodeStatus } from "../../../_graph/model";
import { OPTIONS, read } from "../../../workflows/[workflowId]/_builder/form/condition-words";
import { titleOf } from "../use-form";

const KINDS = {
  question: { icon: FileText, words: undefined },
  summary: { icon: ListChecks, words: "Summary" },
  taskList: { icon: ListTodo, words: "Task list" },
  exit: { icon: LogOut, words: "Exit" },
  confirmation: { icon: CircleCheck, words: "Confirmation" },
};

const side = (value: Json | undefined) =>
  typeof value === "string" ? value.replace(/^\{\{\s*(?:@\.)?(.*)\}\}$/, "$1").trim() : (JSON.stringify(value) ?? "");

function inWords(form: Form, when: When | Json): string {
  if (!isJsonObject(when)) return form.conditions.get(String(when))?.source.title ?? String(when);
  const { choice, comparison, parts } = read(when);
  if (!parts)
    return `${side(comparison.left)} ${new Map(OPTIONS).get(choice) ?? choice} ${side(comparison.right)}`.trim();
  const joined = parts.map((part) => inWords(form, part)).join(choice.endsWith("all") ? " and " : " or ");
  return choice.startsWith("not") ? `not (${joined})` : joined;
}

function subtitleOf(form: Form, page: Page) {
  const { when } = page.source;
  if (when !== undefined) return `If ${inWords(form, when)}`;
  return KINDS[page.kind].words ?? count(page.fields.length, "field");
}

/** `met` is what the scenarios on show have covered. Without it the map is plain. */
export function drawForm(form: Form, met: Set<string> | undefined, statusOf: (page: Page) => NodeStatus | undefined) {
  const pages = [form.start, ...[...form.pages.values()].filter((page) => page !== form.start)];
  const listOf = new Map([...form.tasks.values()].map(({ start, list }) => [start, list]));
  const look = (event: JourneyEvent) => met && (met.has(goalOf(event)) ? ("taken" as const) : ("untaken" as const));

  function edgesFrom(page: Page): GraphEdge[] {
    const { id: from, source } = page;
    const tasks = page.tasks.map(({ start }) => ({
      from,
      to: start.id,
      look: look({ type: "shown", pageId: start.id }),
    }));
    const routes = routesOf(page).flatMap(({ to }, route) => {
      if (!to) return [];
      const when = source.next?.[route]?.when;
      // A task that runs into the next one's first page has ended.
      const target = (source.next ? undefined : listOf.get(to)) ?? to;
      const label = when === undefined ? undefined : inWords(form, when);
      return [{ from, to: target.id, label, look: look({ type: "route", pageId: from, route }) }];
    });
    const fellBack = form.fallback && met?.has(goalOf({ type: "noRoute", pageId: from }));
    const fallback = fellBack
      ? [{ from, to: form.fallback?.id ?? "", label: "No route holds", look: "taken" as const }]
      : [];
    return [...tasks, ...routes, ...fallback];
  }

  const nodes = pages.map((page): GraphNode => {
    const icon = page.repeat ? Repeat : KINDS[page.kind].icon;
    return { id: page.id, title: titleOf(page), subtitle: subtitleOf(form, page), icon, status: statusOf(page) };
  });
  return { nodes, edges: pages.flatMap(edgesFrom) };
}
