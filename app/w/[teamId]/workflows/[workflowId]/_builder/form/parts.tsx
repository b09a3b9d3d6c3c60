import { Plus, X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Select } from "@/app/_ui/field";
import { IconButton } from "@/app/_ui/icon-button";

// A read-only form is a disabled fieldset, where what could only change it is hidden.
export const AddButton = ({ children, ...button }: ComponentProps<typeof Button>) => (
  <Button size="sm" className="disabled:hidden" {...button}>
    <Plus />
    {children}
  </Button>
);

export const RemoveButton = ({ what, onClick }: { what: string; onClick(): void }) => (
  <IconButton label={`Remove ${what}`} icon={X} className="disabled:hidden" onClick={onClick} />
);

export const Nested = ({ children }: { children: ReactNode }) => (
  <div className="min-w-0 space-y-3 border-l-2 pl-2.5">{children}</div>
);

export const Fault = ({ children }: { children: ReactNode }) =>
  children && (
    <p role="alert" className="text-xs text-bad wrap-anywhere">
      {children}
    </p>
  );

interface OptionsProps<Option> {
  label: string;
  id?: string;
  value: Option | undefined;
  options: [option: Option, words: string][];
  /** Words the choice of nothing. Without it, something must be chosen. */
  none?: string;
  className?: string;
  onChange(option: Option | undefined): void;
}

/** A value that is none of the options is shown too, so that opening a form never changes it. */
export function Options<Option>({ label, value, options, none, onChange, ...select }: OptionsProps<Option>) {
  const isListed = value === undefined || options.some(([option]) => option === value);
  const all: typeof options = isListed
    ? options
    : [...options, [value, typeof value === "string" ? value : JSON.stringify(value)]];
  return (
    <Select
      {...select}
      aria-label={label}
      value={all.findIndex(([option]) => option === value)}
      onChange={({ target }) => onChange(all[Number(target.value)]?.[0])}
    >
      {(none ?? value === undefined) && <option value={-1}>{none ?? "Choose…"}</option>}
      {all.map(([, words], index) => (
        <option key={index} value={index}>
          {words}
        </option>
      ))}
    </Select>
  );
}
