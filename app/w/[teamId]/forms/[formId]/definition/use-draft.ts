import { useEffect, useState } from "react";
import { z } from "zod";

const draftSchema = z.object({ text: z.string(), baseRevision: z.number() });
type Draft = z.infer<typeof draftSchema>;

/** For a browser whose storage is full or turned off. */
const inMemory = new Map<string, Draft | undefined>();

function stored(key: string) {
  try {
    return inMemory.has(key) ? inMemory.get(key) : draftSchema.parse(JSON.parse(sessionStorage.getItem(key) ?? ""));
  } catch {
    return undefined;
  }
}

function store(key: string, draft: Draft | undefined) {
  inMemory.set(key, draft);
  try {
    sessionStorage.removeItem(key);
    if (draft) sessionStorage.setItem(key, JSON.stringify(draft));
  } catch {
    // The warning before the tab closes still guards it.
  }
}

/** Unsaved text, which outlasts a reload and a visit to another page. Only for use in the browser. */
export function useDraft(key: string) {
  const [draft, setDraft] = useState(() => stored(key));
  useEffect(() => {
    store(key, draft);
    if (!draft) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [key, draft]);
  return [draft, setDraft] as const;
}
