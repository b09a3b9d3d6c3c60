import type { ComponentProps } from "react";
import type { z } from "zod";
import { Field, Input } from "@/app/_ui/field";
import type { Value } from "@/lib/engine/values";
import { literalIn } from "./schema";
import { useTyped } from "./use-typed";

interface Props<Held> extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  label: string;
  hint?: string;
  /** The definition's own rule for it. */
  rule: z.ZodType<Held>;
  value: Held;
  onChange(value: Held): void;
}

/** For what a definition cannot be saved with while it is wrong, such as an empty name: the last right value stays. */
export function CheckedInput<Held extends string | number | undefined>({
  label,
  hint,
  rule,
  value,
  onChange,
  ...input
}: Props<Held>) {
  const show = (held: Value): { text: string; fault?: string } => ({ text: String(held ?? "") });
  const { typed, set, keep } = useTyped(value, show, (next) => onChange(next as Held));
  function take(text: string) {
    const { data, error } = rule.safeParse(
      text === "" ? undefined : literalIn(text, input.inputMode ? ["number"] : []),
    );
    if (error) keep({ text, fault: text === "" ? "It must not be empty." : error.issues[0]?.message });
    else set({ text }, data);
  }
  return (
    <Field label={label} className="flex-1" hint={typed.fault ? <span className="text-bad">{typed.fault}</span> : hint}>
      <Input
        autoComplete="off"
        {...input}
        aria-invalid={Boolean(typed.fault)}
        value={typed.text}
        onChange={({ target }) => take(target.value)}
      />
    </Field>
  );
}
