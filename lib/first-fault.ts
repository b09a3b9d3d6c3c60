// With `abortEarly`, Zod leaves a list at an item of the wrong type, but not at one that is too short, too small or has
// an unknown name. A body of two million such items would hold the thread for ten seconds.
import { z } from "zod";

type Schema = z.core.$ZodType;

const seen = new WeakSet<Schema>();
const stopping = new WeakSet<Schema>();

/** Follows any fault of `item` with one of the kind at which Zod does stop. */
function stopAtFaultOf(item: Schema) {
  if (stopping.has(item)) return;
  stopping.add(item);
  const run = item._zod.run.bind(item._zod);
  item._zod.run = (payload, context) => {
    const result = run(payload, context);
    if (context.abortEarly && "issues" in result && result.issues.length > 0 && !z.core.util.aborted(result))
      result.issues.push({ code: "custom", input: result.value, message: "Nothing after it was checked" });
    return result;
  };
}

/** Makes every list and map in `schema` stop at its first faulty item, in a parse with `abortEarly` and in no other. */
export function stopListsEarly(schema: Schema) {
  if (seen.has(schema)) return;
  seen.add(schema);
  const { def } = schema._zod;
  let parts: unknown[] = Object.values(Object.getOwnPropertyDescriptors(def)).flatMap(({ value }): unknown => value);
  if (schema instanceof z.core.$ZodArray) stopAtFaultOf(schema._zod.def.element);
  if (schema instanceof z.core.$ZodObject) {
    const { shape, catchall } = schema._zod.def;
    if (catchall) stopAtFaultOf(catchall);
    parts = [...parts, ...Object.values(shape)];
  }
  for (const part of parts) if (part instanceof z.core.$ZodType) stopListsEarly(part);
}
