import { StepFailure } from "@/lib/engine/failure";
import { measure } from "@/lib/engine/size";
import type { Json } from "@/lib/json";
import { formatBytes, LIMITS } from "@/lib/limits";
import { resultOf, type ActionResult, type ActionType, type Fixture } from "../model/action";
import type { Action } from "../model/form";

/** An action as it would have been sent. Nothing is. */
export interface Call {
  actionId: string;
  type: ActionType;
  pageId: string;
  invocation: number;
  payload: Json;
  /** Absent, with `result`, where there was no fixture. */
  mock?: "scenario" | "configured";
  result?: ActionResult;
}

export interface Mocks {
  /** A list is a sequence: one fixture for each invocation. */
  actions?: Record<string, Fixture | Fixture[]>;
  missing?: "configured" | "needsMock";
}

/** Answers each action from its fixtures, and keeps the record. */
export class Calls {
  readonly made: Call[] = [];
  private readonly counts = new Map<Action, number>();
  private bytes = 0;

  constructor(private readonly mocks: Mocks) {}

  make(action: Action, payload: Json): Call {
    if ((this.bytes += measure(payload, "The payload")) > LIMITS.journeyPayloadBytes) {
      const limit = formatBytes(LIMITS.journeyPayloadBytes);
      throw new StepFailure("LIMIT_EXCEEDED", `The actions' payloads add up to more than the limit of ${limit}.`);
    }
    const { id, source, page } = action;
    const invocation = (this.counts.get(action) ?? 0) + 1;
    const { actions = {}, missing } = this.mocks;
    const given = Object.hasOwn(actions, id) ? actions[id] : undefined;
    const fixture = Array.isArray(given)
      ? given[invocation - 1]
      : (given ?? (missing === "needsMock" ? undefined : source.mock));
    const call: Call = {
      actionId: id,
      type: source.type,
      pageId: page.id,
      invocation,
      payload,
    };
    if (!fixture) return call;
    this.counts.set(action, invocation);
    this.made.push(Object.assign(call, { mock: given ? "scenario" : "configured", result: resultOf(source, fixture) }));
    return call;
  }
}
