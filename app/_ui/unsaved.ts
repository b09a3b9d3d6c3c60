import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent } from "react";

/** Whether each editor on screen holds edits. */
const editors = new Set<() => boolean>();

const holdsEdits = () => [...editors].some((isEdited) => isEdited());

/** Asks, where there are edits to lose. It is the browser's own question, because a click cannot wait for a dialog. */
export const mayLeave = () => !holdsEdits() || confirm("Discard your unsaved changes?");

/** `router.push`, once unsaved edits have been given up. */
export function useLeave() {
  const router = useRouter();
  return (href: string) => void (mayLeave() && router.push(href));
}

/** A link within Greenroom that replaces this page. The browser asks about the others as the page unloads. */
function leadsAway({ target, ctrlKey, metaKey, shiftKey }: MouseEvent) {
  const link = target instanceof Element && target.closest("a");
  if (!link || link.target || link.hash || link.hasAttribute("download") || ctrlKey || metaKey || shiftKey)
    return false;
  return link.origin === location.origin && link.href !== location.href;
}

/** Asks before a link, Back, a reload or closing the tab loses what `isEdited` reports. */
export function useUnsavedWarning(isEdited: () => boolean) {
  const check = useEffectEvent(isEdited);
  useEffect(() => {
    const [mine, listeners] = [() => check(), new AbortController()];
    const options = { signal: listeners.signal, capture: true };
    const ask = (event: Event) => !event.defaultPrevented && mine() && !mayLeave() && event.preventDefault();
    editors.add(mine);
    addEventListener("beforeunload", (event) => mine() && event.preventDefault(), options);
    addEventListener("click", (event) => leadsAway(event) && ask(event), options);
    (window as { navigation?: EventTarget }).navigation?.addEventListener(
      "navigate",
      (event) => event.cancelable && "navigationType" in event && event.navigationType === "traverse" && ask(event),
      options,
    );
    return () => {
      editors.delete(mine);
      listeners.abort();
    };
  }, []);
}
