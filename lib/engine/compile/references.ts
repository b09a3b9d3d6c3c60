import type { PlannedStep, Read } from "../plan";
import { didYouMean, type Report } from "../problem";
import type { Vertex } from "./graph";

// Each guess compares a name with every global.
const MOST_GUESSES = 200;

function ownersOf({ owner }: PlannedStep): PlannedStep[] {
  const owners = [];
  for (let at = owner; at; at = at.owner) owners.push(at);
  return owners;
}

/** Checks references against the graph, and finds the steps that they read. */
export class References {
  private guesses = 0;
  private readonly savers = new Map<string, { stepNumber: number; earliest: number }[]>();

  constructor(
    private readonly graph: ReadonlyMap<number, Vertex>,
    private readonly trigger: PlannedStep | undefined,
  ) {
    for (const [stepNumber, { planned, rank }] of graph) {
      const name = planned.step.saveAs;
      if (name === undefined) continue;
      // What a loop saves is there for all of its next iteration, and for the steps after it.
      const loop = ownersOf(planned).at(-1);
      const earliest = (loop && graph.get(loop.step.step_number)?.rank) ?? rank;
      const savers = this.savers.get(name) ?? [];
      savers.push({ stepNumber, earliest });
      this.savers.set(name, savers);
    }
  }

  /** `reader` is absent for the workflow's output, which is read after every step. */
  resolve(reads: readonly Read[], reader: Vertex | undefined, report: Report): number[] {
    const sources = new Set<number>();
    const seen = new Set<string>();
    for (const read of reads) {
      const key =
        "stepNumber" in read ? `${read.stepNumber}` : "name" in read ? `${read.root}.${read.name}` : read.root;
      if (seen.has(key) || (read.ownList && (read.root === "item" || read.root === "index"))) continue;
      seen.add(key);
      for (const source of this.sourcesOf(read, reader, report)) sources.add(source);
    }
    if (reader) sources.delete(reader.planned.step.step_number);
    return [...sources].sort((a, b) => a - b);
  }

  private sourcesOf(read: Read, reader: Vertex | undefined, report: Report): number[] {
    const invalid = (why: string, fix: string) => {
      report.error("INVALID_REFERENCE", `{{ ${read.text} }} ${why}.`, fix);
      return [];
    };
    if (read.root === "secret" || read.root === "key") return [];
    if (reader?.planned.kind.effect === "trigger")
      return invalid("is read before anything has run", "Write the value out.");
    // A step that is not linked in yet has no "before", and can still be tested alone.
    const placed = reader?.reachable ?? true;

    if (read.root === "trigger") return this.trigger ? [this.trigger.step.step_number] : [];
    if (read.root === "global") {
      const savers = this.savers.get(read.name) ?? [];
      const earlier = savers.filter(({ earliest }) => !reader || !placed || earliest < reader.rank);
      if (earlier.length > 0) return earlier.map(({ stepNumber }) => stepNumber);
      const guess =
        savers.length === 0 && this.guesses++ < MOST_GUESSES ? didYouMean(read.name, [...this.savers.keys()]) : "";
      return invalid("reads a global that no earlier step saves", `${guess}Set saveAs on a step that runs before.`);
    }
    if (read.root !== "step") {
      const owner = reader?.planned.owner;
      if (owner || !placed) return owner ? [owner.step.step_number] : [];
      return invalid("is used outside a loop", "Set forEach on the step, or put it in a repeater's each branch.");
    }

    const { stepNumber } = read;
    const source = this.graph.get(stepNumber);
    if (!source) {
      return invalid(
        `reads step ${stepNumber}, which does not exist`,
        "Use an earlier step's number. Write a plain number without braces.",
      );
    }
    const owners = reader ? ownersOf(reader.planned) : [];
    const { owner } = source.planned;
    if (owners.includes(source.planned)) {
      return invalid(`reads step ${stepNumber}, which has not finished while this step runs`, "Read $item instead.");
    }
    if (placed && owner && !owners.includes(owner)) {
      const outer = owner.step.step_number;
      return invalid(`reads step ${stepNumber}, which runs only inside step ${outer}`, `Read {{ ${outer} }} instead.`);
    }
    if (reader && (source === reader || (placed && !((reader.ancestors >> BigInt(source.rank)) & 1n)))) {
      const fix = `Read a step that leads to this one, or link step ${stepNumber} so that it comes first.`;
      return invalid(`reads step ${stepNumber}, which does not run before this step`, fix);
    }
    return [stepNumber];
  }
}
