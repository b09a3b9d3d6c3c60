import type { ComponentProps } from "react";
import { Field, Input, VERBATIM } from "@/app/_ui/field";

type Props<Value> = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  label: string;
  value: Value | undefined;
};

export const Text = ({ label, value = "", onText, ...input }: Props<string> & { onText(text: string): void }) => (
  <Field label={label}>
    <Input {...VERBATIM} {...input} value={value} onChange={({ target }) => onText(target.value)} />
  </Field>
);

/** Its text is left to the browser, which keeps "0." as it was typed. */
export function Amount({ label, value, onAmount, ...input }: Props<number> & { onAmount(amount?: number): void }) {
  return (
    <Field label={label}>
      <Input
        type="number"
        {...input}
        defaultValue={value}
        onChange={({ target }) => onAmount(target.value === "" ? undefined : target.valueAsNumber)}
      />
    </Field>
  );
}
