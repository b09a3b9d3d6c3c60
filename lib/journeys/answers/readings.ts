import type { Value } from "@/lib/engine/values";
import type { Field } from "../model/form";
import type { Invalid } from "./rules";

/**
 * The last answer read in each field, by its slot. Scenarios of a batch mostly give the same answers, and going back
 * passes them all again, so most are checked once. It lasts no longer than the call.
 */
export class Readings {
  private readonly last: { field: Field; today: string; given: Value; value: Value | Invalid }[] = [];

  /** For a field whose choices do not vary. */
  of(field: Field, given: Value, today: string): Value | Invalid {
    const last = this.last[field.slot];
    if (last?.field === field && last.given === given && last.today === today) return last.value;
    const value = field.read(given, { today, choices: field.choices });
    this.last[field.slot] = { field, today, given, value };
    return value;
  }
}
