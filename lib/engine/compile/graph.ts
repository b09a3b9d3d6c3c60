import { LIMITS } from "@/lib/limits";
import type { PlannedStep } from "../plan";
import { reportTo, type Problem } from "../problem";

export interface Vertex {
  planned: PlannedStep;
  /** `inside`: the link starts a loop's body or a tool, which the step runs itself. */
  links: { to: Vertex; inside: boolean }[];
  predecessors: Vertex[];
  /** The place in the running order. */
  rank: number;
  reachable: boolean;
  /** A bit for the rank of each step that leads here. */
  ancestors: bigint;
}

const numberOf = ({ planned }: Vertex) => planned.step.step_number;

function link(steps: ReadonlyMap<number, PlannedStep>, declared: ReadonlySet<number>, problems: Problem[]) {
  const vertices = new Map<number, Vertex>();
  for (const [number, planned] of steps) {
    vertices.set(number, { planned, links: [], predecessors: [], rank: -1, reachable: false, ancestors: 0n });
  }
  for (const [number, from] of vertices) {
    const { step, kind, tools } = from.planned;
    const report = reportTo(problems, number);
    const add = (targets: readonly number[] = [], inside: boolean) => {
      for (const target of targets) {
        const to = vertices.get(target);
        if (!declared.has(target)) {
          const message = `Step ${number} leads to step ${target}, which does not exist.`;
          report.error("MISSING_STEP", message, `Add step ${target}, or remove the link.`);
        } else if (to) {
          if (to.planned.kind.effect === "trigger") {
            report.error("LINK_TO_TRIGGER", `Step ${number} leads to a trigger.`, `Remove the link to step ${target}.`);
          }
          from.links.push({ to, inside });
          to.predecessors.push(from);
        }
      }
    };
    for (const branch of step.branches ?? []) add(branch.next, branch.id === kind.loopBranch);
    add(tools, true);
    add(step.next, false);
  }
  return vertices;
}

/** Every step that could not be ranked has a predecessor like it, so walking back must come round. */
function reportCycle(start: Vertex, problems: Problem[]): void {
  const walked = new Set<Vertex>();
  let at = start;
  while (!walked.has(at)) {
    walked.add(at);
    at = at.predecessors.find(({ rank }) => rank === -1) ?? at;
  }
  const path = [...walked];
  const loop = [at, ...path.slice(path.indexOf(at)).reverse()].map(numberOf);
  reportTo(problems, numberOf(at)).error(
    "CYCLE",
    `The steps form a cycle: ${loop.join(" → ")}.`,
    `Remove a link, such as the one from ${loop.at(-2)} to ${loop.at(-1)}. To repeat steps, use flow/repeater.`,
  );
}

function assignOwners(order: Vertex[], problems: Problem[]): void {
  const owned = new Set<Vertex>();
  const conflicts = new Set<Vertex>();
  for (const from of order) {
    for (const { to, inside } of from.links) {
      if (to.reachable && !from.reachable) continue;
      const owner = inside ? from.planned : from.planned.owner;
      if (!owned.has(to)) to.planned.owner = owner;
      else if (to.planned.owner !== owner) conflicts.add(to);
      owned.add(to);
    }
    let depth = 0;
    for (let owner = from.planned.owner; owner && depth <= LIMITS.loopDepth + 1; owner = owner.owner) depth++;
    if (depth === LIMITS.loopDepth + 1) {
      const message = `Loops and tools nest deeper than the limit of ${LIMITS.loopDepth}.`;
      reportTo(problems, numberOf(from)).error("LOOP_TOO_DEEP", message, "Flatten the lists first.");
    }
    from.planned.owner?.body.push(from.planned);
  }
  for (const vertex of conflicts) {
    reportTo(problems, numberOf(vertex)).error(
      "LOOP_CROSSED",
      `Step ${numberOf(vertex)} is reached both from inside a loop or a tool and from outside it.`,
      "Let the inner steps end with no next. What comes afterwards goes in the next of the repeater or agent.",
    );
  }
}

/**
 * Puts the steps in breadth-first order, each after all its predecessors. A step that is ruled out keeps its place,
 * so one order serves every run. Gives undefined where there is a cycle.
 */
export function orderGraph(
  steps: ReadonlyMap<number, PlannedStep>,
  declared: ReadonlySet<number>,
  problems: Problem[],
): Map<number, Vertex> | undefined {
  const vertices = [...link(steps, declared, problems).values()];
  const waiting = new Map(vertices.map((vertex) => [vertex, vertex.predecessors.length]));
  const order = vertices.filter(({ predecessors }) => predecessors.length === 0);
  for (const [rank, vertex] of order.entries()) {
    vertex.rank = rank;
    vertex.reachable ||= vertex.planned.kind.effect === "trigger";
    const lineage = vertex.ancestors | (1n << BigInt(rank));
    for (const { to } of vertex.links) {
      to.reachable ||= vertex.reachable;
      to.ancestors |= lineage;
      const left = (waiting.get(to) ?? 0) - 1;
      waiting.set(to, left);
      if (left === 0) order.push(to);
    }
  }
  const stuck = vertices.find(({ rank }) => rank === -1);
  if (stuck) {
    reportCycle(stuck, problems);
    return undefined;
  }
  assignOwners(order, problems);
  return new Map(order.map((vertex) => [numberOf(vertex), vertex]));
}
