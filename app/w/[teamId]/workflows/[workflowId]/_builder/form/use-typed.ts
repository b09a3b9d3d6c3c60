import { useState } from "react";
import type { Value } from "@/lib/engine/values";
import { same } from "../draft/merge";

/**
 * Keeps what was typed, such as "1." or a row with no name yet, for as long as it stands for the value. When the
 * value changes from outside, by an undo or by someone else, the field starts again from that.
 */
export function useTyped<Typed>(value: Value, show: (value: Value) => Typed, onChange: (value: Value) => void) {
  const [held, hold] = useState(() => ({ typed: show(value), value }));
  const current = same(held.value, value) ? held : { typed: show(value), value };
  if (current !== held) hold(current);
  return {
    typed: current.typed,
    set(typed: Typed, next: Value) {
      hold({ typed, value: next });
      onChange(next);
    },
    /** For what stands for no value yet. */
    keep: (typed: Typed) => hold({ typed, value }),
  };
}
