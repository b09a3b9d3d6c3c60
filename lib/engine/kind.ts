import type { z } from "zod";
import type { Json, JsonObject } from "@/lib/json";
import type { Definition, Step } from "./definition";
import type { Report } from "./problem";
import type { Evaluate, Scope } from "./templates/scope";
import type { Value } from "./values";

/** Pure steps answer at once, which spares them a turn of the event loop. */
export type Soon<T> = T | Promise<T>;

/** What a step can do while it runs. */
export interface StepContext<Params = JsonObject> {
  readonly step: Step;
  readonly scope: Scope;
  readonly preview: boolean;
  /** This is a test of this one step. */
  readonly alone: boolean;
  /** How many writes and reviews the run's preview has held back so far. */
  readonly heldBack: number;
  /** Aborts when the step's time is up, or the run is stopped. */
  readonly signal: AbortSignal;
  /**
   * Calls a driver, any number of times, and gives its output. It sends the step's params by default. A function
   * reshapes them, and is applied again when the secrets are revealed. An object is sent as it is, with no secrets.
   */
  perform(driver: string, params?: JsonObject | ((params: Params) => JsonObject)): Promise<Json>;
  /** Gives the workflow's output. Where you catch its StepFailure, rethrow one that `endsTheRun`. */
  callWorkflow(workflowId: string, input: Json): Promise<Json>;
  /** Runs one of the kind's `tools` and the steps after it, with `args` as `$item`. It fails as `callWorkflow` does. */
  callTool(stepNumber: number, args: Json): Promise<Json>;
  /** The definition that `callWorkflow` would run. It fails where that call would be refused. */
  definitionOf(workflowId: string): Promise<Definition>;
  /** Gives a retry the value that `begin` made for the first attempt, so that it can go on from there. */
  acrossAttempts<T>(begin: () => T): T;
  /** Runs the kind's `loopBranch` for each item, and gives each iteration's last output. */
  repeat(items: readonly Json[]): Soon<Json[]>;
  /** Calls `visit` with each item as `$item`, until it returns false, and then `finish`. */
  scan<T>(items: readonly Json[], visit: (item: Json) => unknown, finish: () => T): Soon<T>;
  /** Marks the step as previewed, and gives the output to show for it. */
  holdBack(): Json;
  respond(response: { status: number; body: Json }): void;
  warn(code: string, message: string): void;
}

/** Compiles the templates of a kind that evaluates them itself. */
export interface Compiler {
  value(source: Json, like?: Value): Evaluate<Json>;
  condition(source: Value): Evaluate<boolean>;
  /** `each` compiles what is evaluated for each item of the list, under `scan`. */
  list(source: Json, name: string): { items: Evaluate<readonly Json[]>; each: Compiler };
}

export interface Route {
  branchIds: readonly string[];
  /** Whether the step's own `next` follows too. */
  next: boolean;
}

export const USE_TYPES = ["secret", "key", "store", "model"] as const;

/** Something that an admin keeps in the workspace, and that a step needs. */
export interface Use {
  type: (typeof USE_TYPES)[number];
  name: string;
}

interface Description<Params> {
  key: string;
  title: string;
  description: string;
  /** In a `write`, a reference that finds nothing is a failure. The gate goes by the driver, never by this. */
  effect: "trigger" | "none" | "read" | "write" | "ai" | "parks";
  params: z.ZodType<Params>;
  outputDescription: string;
  example: Step;

  /** Params that are taken as written, such as code and SQL. */
  literal?: readonly string[];
  /** Params whose values are encoded for their place in a URL. */
  urls?: readonly string[];
  /** Params of markup, each with the way to keep a value as text in it. `before` is the written text that it follows. */
  escapes?: Readonly<Record<string, (value: string, before: string) => string>>;
  /** Params that may name a secret. */
  secretsIn?: readonly string[];
  /** Default: LIMITS.stepSeconds. "optional": only where the step sets one. "never": not even then. */
  timeoutSeconds?: number | "optional" | "never";

  /** "conditional": any branches, each with a `when`. A list: the branches with these IDs. */
  branches?: "conditional" | readonly string[];
  /** The branch that the step runs itself, by `repeat`. */
  loopBranch?: string;
  /** Where the run goes next. It is decided on the output, so that pinned output routes too. */
  route?(output: Json): Route;

  // These see the params as written and unchecked.
  tools?(params: JsonObject): number[];
  calledWorkflows?(params: JsonObject): string[];
  /** The stores, models and integrations (as `key`) that the step names outside its templates. */
  uses?(params: JsonObject): Use[];
  check?(step: Step, report: Report, definition: Definition): void;
}

type Behaviour<Params> =
  /** The params arrive resolved and checked. */
  | { run(params: Params, context: StepContext<Params>): Soon<Json> }
  /** Called once for a revision, with the params checked but not resolved. For per-item and hot steps. */
  | { prepare(params: Params, compiler: Compiler, step: Step): (context: StepContext) => Soon<Json> }
  | { trigger: Trigger<Params> };

interface Trigger<Params> {
  /** Shapes an event or test data into the output. `data` is undefined for an empty event. */
  output(data: Value, params: Params, now: number): Json;
  /** The part of the output that `inputSchema` describes. Default: all of it. */
  input?(output: Json, params: Params): Json;
  /** The global that is the run's output, where the workflow has no `output`. */
  replyGlobal?: string;
  /** The driver that fetches this trigger's events. */
  driver?: string;
}

export type StepKind<Params = JsonObject> = Description<Params> & Behaviour<Params>;

/** Forgets the type of the params: the engine hands a kind only what its own schema has accepted. */
export const defineStep = <Params>(kind: StepKind<Params>) => kind as unknown as StepKind;
