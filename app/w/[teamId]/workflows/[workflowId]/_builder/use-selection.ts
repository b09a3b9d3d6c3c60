import { useCallback, useEffect, useState } from "react";
import type { Moves } from "./draft/renumber";

interface Selection {
  stepNumber?: number;
  tab?: string;
}

/** The selected step lives in the address, as `#step-3`. It follows a step that had to take another number. */
export function useSelection(moves: Moves | undefined) {
  const [selection, setSelection] = useState<Selection>({});
  const [followed, setFollowed] = useState(moves);
  if (moves !== followed) {
    setFollowed(moves);
    const moved = moves?.get(selection.stepNumber ?? 0);
    if (moved) setSelection({ ...selection, stepNumber: moved });
  }

  useEffect(() => {
    function read() {
      const [, digits] = /^#step-(\d+)$/.exec(location.hash) ?? [];
      if (digits) setSelection({ stepNumber: Number(digits) });
    }
    read();
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);

  const select = useCallback((stepNumber: number | undefined, tab?: string) => {
    setSelection((last) => ({ stepNumber, tab: tab ?? last.tab }));
    history.replaceState(null, "", location.pathname + location.search + (stepNumber ? `#step-${stepNumber}` : ""));
  }, []);
  return { ...selection, select };
}
