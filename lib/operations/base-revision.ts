import { Refusal } from "@/lib/errors";

/** Refuses an edit that would overwrite another. `reader` is the tool that gives the newest revision. */
export function requireNewest(base: number, newest: number, reader: string) {
  if (base === newest) return;
  const message = `This edit was made from revision ${base}, but the newest is ${newest}. Nothing was saved.`;
  throw new Refusal("REVISION_CONFLICT", message, `Read it again with ${reader}, and make the edit on that.`);
}
