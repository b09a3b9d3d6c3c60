import type { Json } from "@/lib/json";
import { formatBytes, LIMITS } from "@/lib/limits";
import { StepFailure } from "../failure";
import type { SecretRef } from "../host";
import type { PlannedStep } from "../plan";
import { LARGE, type Scope } from "../templates/scope";
import type { Value } from "../values";
import type { Frame, Result } from "./frame";

// One gap counts for no more than this, so that a stall of the whole process fails no step.
const LONGEST_GAP_MS = 250;

export type SecretReader = (ref: SecretRef) => string;

export const secretMarker: SecretReader = ({ name }) => `[secret:${name}]`;

/** What the templates of one attempt see. `planned` is absent for the workflow's output. */
export class FrameScope implements Scope {
  unverified = false;
  placeholdersRead = 0;
  /** The item of the step's own forEach or list, which hides that of a loop around it. */
  ownItem: Json | undefined = undefined;
  ownIndex = 0;
  private builtSize = 0;
  private work: { turn: number; checkedAt: number; ms: number } | undefined;

  constructor(
    private readonly frame: Frame,
    private readonly planned?: PlannedStep,
    readonly secret = secretMarker,
  ) {}

  get now(): number {
    return this.frame.invocation.run.now;
  }

  get revealsSecrets(): boolean {
    return this.secret !== secretMarker;
  }

  read(result: Result | undefined): Value {
    if (result?.unverified) this.unverified = true;
    return result?.value;
  }

  output(stepNumber: number): Value {
    for (let frame: Frame | undefined = this.frame; frame; frame = frame.outer) {
      const result = frame.results.get(stepNumber);
      if (result) return this.read(result);
    }
    return undefined;
  }

  trigger(): Value {
    const { trigger } = this.frame.invocation.plan;
    return trigger && this.output(trigger.step.step_number);
  }

  global(name: string): Value {
    return this.read(this.frame.invocation.globals.get(name));
  }

  item(): Value {
    if (this.ownItem !== undefined) return this.ownItem;
    if (this.frame.current?.unverified) this.unverified = true;
    return this.frame.current?.item;
  }

  index(): Value {
    return this.ownItem === undefined ? this.frame.current?.index : this.ownIndex;
  }

  missing(key: string, explain: () => string): void {
    if (this.planned?.kind.effect === "write") {
      const hint = 'Nothing was sent. Correct the path, or give a fallback: {{ 1.body.note ?? "none" }}.';
      throw new StepFailure("TEMPLATE_UNRESOLVED", explain(), { hint });
    }
    this.frame.invocation.warn(this.planned?.step, "TEMPLATE_UNRESOLVED", key, explain);
  }

  notePlaceholder(): void {
    if (this.placeholdersRead++ > 0) return;
    const message =
      "A placeholder stands in for a previewed step's output. Give that step testingData to check this one.";
    this.frame.invocation.warn(this.planned?.step, "PLACEHOLDER_USED", "", () => message);
  }

  checkWork(): void {
    const turn = this.frame.invocation.run.turns;
    const now = performance.now();
    if (this.work?.turn !== turn) this.work = { turn, checkedAt: now, ms: 0 };
    this.work.ms += Math.min(now - this.work.checkedAt, LONGEST_GAP_MS);
    this.work.checkedAt = now;
    if (this.work.ms <= LIMITS.templateMs) return;
    const message = `The step's templates and conditions compute for longer than the limit of ${LIMITS.templateMs} ms.`;
    throw new StepFailure("LIMIT_EXCEEDED", message, {
      hint: "Split the work over several steps, or use a Code step.",
    });
  }

  built(size: number): void {
    if (size > LARGE) this.checkWork();
    if ((this.builtSize += size) <= LIMITS.runDataBytes) return;
    const message = `The step's templates build more than the limit of ${formatBytes(LIMITS.runDataBytes)}.`;
    throw new StepFailure("LIMIT_EXCEEDED", message, { hint: "Compute the value once, in an earlier step." });
  }
}
