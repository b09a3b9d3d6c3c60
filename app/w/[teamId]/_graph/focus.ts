const isField = (element: Element | null) => element?.matches("input, textarea, select, [contenteditable]");

/**
 * Once it is drawn, which may take some frames: a large graph draws only what is in sight. A person who has gone to a
 * field meanwhile keeps it, or their next keys would be lost.
 */
export function focusSoon(selector: string, within: ParentNode = document, when = (look: () => void) => look()) {
  const before = document.activeElement;
  function look(frames: number) {
    if (document.activeElement !== before && isField(document.activeElement)) return;
    const element = within.querySelector<HTMLElement>(selector);
    if (element) element.focus({ preventScroll: true });
    else if (frames > 0) requestAnimationFrame(() => look(frames - 1));
  }
  when(() => look(30));
}

export const focusNode = (id: string, within?: ParentNode, when?: (look: () => void) => void) =>
  focusSoon(`[data-node="${CSS.escape(id)}"]`, within, when);
