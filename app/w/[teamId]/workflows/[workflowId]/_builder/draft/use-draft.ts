import { useRouter } from "next/navigation";
import { useEffect, useState, useSyncExternalStore } from "react";
import { toast } from "sonner";
import { UNREACHABLE } from "@/app/_ui/use-act";
import type { Definition } from "@/lib/engine/definition";
import { readAfter, saveDefinition, type Scope } from "../actions";
import { Draft, type Server } from "./draft";
import { keepOpen, leftDraftOf } from "./open";

const POLL_MS = 2500;
const unreachable = () => ({ ok: false as const, error: UNREACHABLE });

const serverFor = (scope: Scope): Server => ({
  save: (base, definition) => saveDefinition(scope, base, JSON.stringify(definition)).catch(unreachable),
  async readAfter(revision) {
    const answer = await readAfter(scope, revision).catch(unreachable);
    if (!answer.ok) return answer;
    const { result } = answer;
    return { ok: true, result: result && { ...result, definition: JSON.parse(result.json) as Definition } };
  },
});

export interface Opened extends Scope {
  userId: string;
  revision: number;
  /** The definition. */
  json: string;
  /** An older revision, which nothing changes. */
  isOlder: boolean;
}

export function useDraft({ teamId, workflowId, userId, revision, json, isOlder }: Opened) {
  const router = useRouter();
  const [draft] = useState(
    () =>
      (!isOlder && leftDraftOf(workflowId, userId)) ||
      new Draft({ revision, definition: JSON.parse(json) as Definition }, serverFor({ teamId, workflowId })),
  );
  const read = () => draft.state;
  const state = useSyncExternalStore(draft.subscribe, read, read);

  useEffect(() => {
    if (isOlder) return;
    const close = keepOpen(workflowId, userId, draft);
    const listening = new AbortController();
    const { signal } = listening;
    async function watch() {
      while (!signal.aborted) {
        if (!document.hidden) await draft.poll();
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    }
    void watch();
    document.addEventListener("visibilitychange", () => void (document.hidden ? draft.flush() : draft.poll()), {
      signal,
    });
    return () => {
      listening.abort();
      const wasDirty = draft.isDirty;
      void close().then((isSaved) => {
        if (!isSaved)
          toast.error(`Your last edit of “${draft.state.definition.name}” is not saved. Open it to try again.`);
        else if (wasDirty) router.refresh();
      });
    };
  }, [draft, workflowId, userId, isOlder, router]);

  // The header and the recent runs are the server's.
  const { revision: newest } = state.saved;
  useEffect(() => {
    if (newest > revision) router.refresh();
    else if (newest < revision) void draft.poll();
  }, [draft, newest, revision, router]);

  return { draft, state };
}
