import type { StepError } from "@/lib/engine/trace";
import type { Json } from "@/lib/json";
import { bytesOf, leading } from "../budget";
import { clipError } from "./fit-attempts";

/** Shares out what is left of a response budget, and notes which parts of the result did not fit. */
export class Room<Part extends string> {
  readonly omitted: Part[] = [];

  constructor(public left: number) {}

  private keep<Value>(part: Part, value: Value, whole: boolean) {
    if (!whole) this.omitted.push(part);
    if (this.left !== Infinity) this.left -= bytesOf(value);
    return value;
  }

  /** All of it or null, since a part of a value would pass for the whole. */
  value(part: Part, value: Json, share: number) {
    const fits = this.left === Infinity || value === null || bytesOf(value) <= this.left * share;
    return this.keep(part, fits ? value : null, fits);
  }

  list<Item>(part: Part, items: Item[], share: number) {
    const kept = leading(items, this.left * share);
    return this.keep(part, kept, kept.length === items.length);
  }

  error<Failure extends StepError>(part: Part, error: Failure | null, share: number) {
    const kept = error && clipError(error, (this.left * share) / 2);
    return this.keep(part, kept, kept === error);
  }
}
