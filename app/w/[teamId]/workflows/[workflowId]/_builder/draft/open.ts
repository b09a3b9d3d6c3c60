import type { Draft } from "./draft";

/** The drafts on screen, and those that were left with something unsaved, which a return to their page takes up. */
const open = new Map<string, { draft: Draft; userId: string; shown: boolean }>();

const holdsWork = (draft: Draft) => draft.isDirty || draft.state.held.length > 0;

function warn(event: BeforeUnloadEvent) {
  if ([...open.values()].some(({ draft }) => holdsWork(draft))) event.preventDefault();
}

export const openDraftOf = (workflowId: string) =>
  open.get(workflowId)?.shown ? open.get(workflowId)?.draft : undefined;

export function leftDraftOf(workflowId: string, userId: string) {
  const left = open.get(workflowId);
  return left?.userId === userId ? left.draft : undefined;
}

/** Gives the function that closes it, which says whether all was saved. */
export function keepOpen(workflowId: string, userId: string, draft: Draft) {
  const entry = { draft, userId, shown: true };
  open.set(workflowId, entry);
  addEventListener("beforeunload", warn);
  return async () => {
    entry.shown = false;
    await draft.flush();
    const isGone = draft.state.error?.code === "NOT_FOUND";
    if (open.get(workflowId) === entry && (isGone || !holdsWork(draft))) open.delete(workflowId);
    return isGone || !draft.isDirty;
  };
}
