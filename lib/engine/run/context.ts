import type { Json, JsonObject } from "@/lib/json";
import type { Soon, StepContext } from "../kind";
import type { PlannedStep } from "../plan";
import { measure } from "../size";
import { callTool, callWorkflow } from "./calls";
import { startDeadline, type Deadline } from "./deadline";
import type { Frame } from "./frame";
import { repeat, scan, type Progress } from "./loops";
import { runMock } from "./mocks";
import { noteDoubt, noteWrite } from "./observe";
import { FrameScope, type SecretReader } from "./scope";

/** One attempt at a step. */
export class Context implements StepContext {
  readonly scope: FrameScope;
  readonly unknownOutcomesBefore: number;
  /** Unlike `attempt`, it also counts the tries that a retry of the steps around this one made. */
  readonly tries: number;
  progress: Progress | undefined;
  previewed = false;
  mocked = false;
  /** Steps that this one ran gave it a placeholder. */
  passesOnPlaceholder = false;
  inputs: Json[] | undefined;
  logs: string[] | undefined;
  /** The item of the step's forEach that is under way. */
  itemIndex: number | undefined;
  /** Tools and workflows called so far. */
  subcalls = 0;
  private params: JsonObject | undefined;
  private deadline: Deadline | undefined;
  private calls = 0;
  /** A mock is about to answer for the write that is under way, so it must not reach the host. */
  private dry = false;

  constructor(
    readonly frame: Frame,
    readonly planned: PlannedStep,
    readonly attempt: number,
  ) {
    const before = frame.unfinished?.planned === planned ? frame.unfinished : undefined;
    this.tries = (before?.tries ?? 0) + 1;
    this.progress = before?.progress;
    this.scope = new FrameScope(frame, planned);
    this.unknownOutcomesBefore = this.run.unknownOutcomes;
  }

  get run() {
    return this.frame.invocation.run;
  }

  get step() {
    return this.planned.step;
  }

  get preview() {
    return this.run.start.mode === "preview";
  }

  get alone() {
    return this.frame.alone === true;
  }

  get heldBack() {
    return this.run.heldBack;
  }

  /** The clock starts on first use, so that a step which never waits needs no timer. */
  get signal(): AbortSignal {
    return (this.deadline ??= startDeadline(this.planned, this.frame.signal)).signal;
  }

  stopClock(): void {
    this.deadline?.clear?.();
    this.deadline = undefined;
  }

  nextPosition(): string {
    return `${this.frame.position}${this.step.step_number}.${this.itemIndex ?? ""}.${this.tries}.${this.calls++}`;
  }

  /** Runs the kind once: for the step, or for one item of its forEach. */
  runKind(): Soon<Json> {
    const { kind, prepared } = this.planned;
    const mock = this.run.mocks?.find(this);
    this.dry = mock !== undefined;
    if (prepared) return mock ? runMock(this, mock, () => undefined) : prepared(this);
    if (!("run" in kind)) throw new Error(`${kind.key} cannot run as a step.`);
    if (!mock) return kind.run(this.resolveParams(), this);
    return runMock(this, mock, () =>
      kind.effect === "write" ? kind.run(this.resolveParams(), this) : this.resolveParams(),
    );
  }

  private resolveParams(): JsonObject {
    const { params } = this.planned;
    const resolved = params.resolve(this.scope);
    this.recordInput(resolved);
    this.calls = this.subcalls = 0;
    return (this.params = params.check(resolved));
  }

  recordInput(input: Json): void {
    if (this.run.hasRoomForInput(measure(input, "The step's input"))) (this.inputs ??= []).push(input);
  }

  async perform(driver: string, given?: JsonObject | ((params: JsonObject) => JsonObject)): Promise<Json> {
    const { run, planned, frame, signal } = this;
    const { ownItem, ownIndex } = this.scope;
    signal.throwIfAborted();
    const shape = typeof given === "function" ? given : (params: JsonObject) => given ?? params;
    const params = shape(this.params ?? {});
    // A real write may arrive even where it fails. A preview that fails is one that could never have been sent.
    if (this.dry || !this.preview) noteWrite(this, params);
    if (this.dry) return null;
    const secrets = typeof given === "object" ? [] : planned.secrets;
    const reveal = (valueOf: SecretReader) => {
      if (secrets.length === 0) return params;
      const scope = Object.assign(new FrameScope(frame, planned, valueOf), { ownItem, ownIndex });
      return shape(planned.params.check(planned.params.resolve(scope)));
    };
    const [position, stepNumber] = [this.nextPosition(), this.step.step_number];
    const result = await run.host.perform({ driver, params, secrets, reveal, position, stepNumber, signal });

    if (this.preview) noteWrite(this, params);
    run.skip(result.replayedMs ?? 0);
    if (result.previewed) this.markPreviewed();
    for (const { code, message } of result.warnings ?? []) this.warn(code, message);
    this.log(result.logs);
    return result.output;
  }

  log(lines: string[] = []): void {
    for (const line of lines) {
      this.run.noteData(line.length);
      (this.logs ??= []).push(line);
    }
  }

  callWorkflow(workflowId: string, input: Json): Promise<Json> {
    return callWorkflow(this, workflowId, input);
  }

  callTool(stepNumber: number, args: Json): Promise<Json> {
    return callTool(this, stepNumber, args);
  }

  async definitionOf(workflowId: string) {
    return (await this.run.host.loadWorkflow(workflowId)).definition;
  }

  acrossAttempts<T>(begin: () => T): T {
    const { kept } = this.frame;
    const same = kept?.by.planned === this.planned && kept.itemIndex === this.itemIndex;
    if (same) {
      this.scope.unverified ||= kept.by.scope.unverified;
      this.passesOnPlaceholder ||= kept.by.passesOnPlaceholder;
    }
    const value = same ? (kept.value as T) : begin();
    this.frame.kept = { by: this, itemIndex: this.itemIndex, value };
    return value;
  }

  repeat(items: readonly Json[]): Soon<Json[]> {
    return repeat(this, items);
  }

  scan<T>(items: readonly Json[], visit: (item: Json) => unknown, finish: () => T): Soon<T> {
    return scan(this, items, visit, finish);
  }

  private markPreviewed(): void {
    this.previewed = true;
    this.run.heldBack++;
  }

  holdBack(): Json {
    this.markPreviewed();
    noteDoubt(this, "asks a person, and the preview stopped there for want of a scripted answer");
    return { preview: true, effect: this.planned.kind.effect, resolvedParameters: this.params ?? {} };
  }

  respond(response: { status: number; body: Json }): void {
    if (this.frame.invocation.caller) return;
    const { run } = this;
    if (run.response) return this.warn("ALREADY_RESPONDED", "An earlier response stands, so this one is not sent.");
    run.response = response;
    run.responseUnverified = this.scope.unverified;
    run.host.onResponse?.(response);
  }

  warn(code: string, message: string): void {
    this.frame.invocation.warn(this.step, code, message, () => message);
  }
}
