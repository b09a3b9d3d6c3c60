import type { Branch, Step } from "@/lib/engine/definition";
import { member } from "@/lib/engine/values";
import type { GraphEdge, GraphNode } from "./model";
import { iconOf } from "./step-icons";

/** Where a link starts: a step, or one of its branches. */
export interface Outlet {
  from: number;
  branch?: string;
}

export const nodeIdOf = ({ from, branch }: Outlet) => (branch === undefined ? String(from) : `${from}:${branch}`);

export function outletOf(nodeId: string): Outlet {
  const colon = nodeId.indexOf(":");
  return colon === -1 ? { from: Number(nodeId) } : { from: parseInt(nodeId), branch: nodeId.slice(colon + 1) };
}

export const stepTitle = (step: Step) => `${step.step_number}. ${step.name}`;

export const branchName = ({ id, name }: Branch) => name ?? id;

/** The steps that an agent runs as its tools. */
export function toolSteps({ key, params }: Step) {
  const tools = key === "ai/agent" && Array.isArray(params?.tools) ? params.tools : [];
  return tools.map((tool) => member(tool, "step")).filter((number) => typeof number === "number");
}

/** A card for each step and a label for each branch, so that a branch that leads nowhere shows too. */
export function graphOfSteps(
  steps: readonly Step[],
  dress: (step: Step) => Pick<GraphNode, "subtitle" | "status" | "href">,
) {
  const nodes: GraphNode[] = [];
  const edges: GraphEdge[] = [];
  const link = (from: string, next: number[] = [], label?: string) =>
    edges.push(...next.map((to) => ({ from, to: String(to), label })));
  for (const step of steps) {
    const id = String(step.step_number);
    nodes.push({ id, title: stepTitle(step), icon: iconOf(step.key), ...dress(step) });
    for (const branch of step.branches ?? []) {
      const branchId = nodeIdOf({ from: step.step_number, branch: branch.id });
      nodes.push({ id: branchId, title: branchName(branch), isLabel: true });
      edges.push({ from: id, to: branchId });
      link(branchId, branch.next);
    }
    link(id, toolSteps(step), "Tool");
    link(id, step.next);
  }
  return { nodes, edges };
}
