/** Once it is drawn, which may take some frames: a large graph draws only what is in sight. */
export function focusSoon(selector: string, within: ParentNode = document, frames = 30) {
  const element = within.querySelector<HTMLElement>(selector);
  if (element) element.focus({ preventScroll: true });
  else if (frames > 0) requestAnimationFrame(() => focusSoon(selector, within, frames - 1));
}

export const focusNode = (id: string, within?: ParentNode) => focusSoon(`[data-node="${CSS.escape(id)}"]`, within);
