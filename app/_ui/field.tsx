"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";
import { useFieldError } from "./form";

const Control = createContext<{ id?: string; name?: string; "aria-describedby"?: string; "aria-invalid"?: true }>({});

interface FieldProps {
  label: string;
  /** The operation's argument. It names the control inside, and brings the refusal that is about it. */
  name?: string;
  hint?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** `<Field label="Name" name="name"><Input required /></Field>` */
export function Field({ label, name, hint, className, children }: FieldProps) {
  const id = useId();
  const error = useFieldError(name);
  const note = error ?? hint;
  const control = { id, name, "aria-describedby": note ? `${id}-note` : undefined };
  return (
    <div data-field={name} className={clsx("min-w-0 space-y-1.5", className)}>
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      <Control value={error ? { ...control, "aria-invalid": true } : control}>{children}</Control>
      {note && (
        <p id={`${id}-note`} role={error && "alert"} className={clsx("text-xs", error ? "text-bad" : "text-muted")}>
          {note}
        </p>
      )}
    </div>
  );
}

// A phone zooms in on any field whose text is under 16px.
export const BOX =
  "w-full rounded-md border border-edge border-b-control bg-surface px-2.5 shadow-control placeholder:text-muted focus-visible:-outline-offset-1 disabled:bg-subtle disabled:text-muted aria-invalid:border-bad aria-invalid:outline-bad max-sm:text-base";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input {...use(Control)} className={clsx(BOX, "h-8", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return <textarea rows={4} {...use(Control)} className={clsx(BOX, "block py-1.5", className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<"select">) {
  return (
    <div className={clsx("relative", className)}>
      <select {...use(Control)} className={clsx(BOX, "h-8 appearance-none truncate pr-7")} {...props} />
      <ChevronDown className="pointer-events-none absolute top-2 right-2 size-4 text-muted" />
    </div>
  );
}

type ChoiceProps = ComponentProps<"input"> & { label: ReactNode; hint?: ReactNode };

function Choice({ label, hint, className, ...props }: ChoiceProps) {
  const id = useId();
  return (
    <label className={clsx("flex gap-2.5 py-0.5 has-enabled:cursor-pointer has-disabled:text-muted", className)}>
      <input
        aria-labelledby={id}
        aria-describedby={hint ? `${id}-hint` : undefined}
        className="mt-0.5 size-4 shrink-0 accent-accent"
        {...props}
      />
      <span className="min-w-0">
        <span id={id} className={clsx(hint && "font-medium")}>
          {label}
        </span>
        {hint && (
          <span id={`${id}-hint`} className="block text-xs text-muted">
            {hint}
          </span>
        )}
      </span>
    </label>
  );
}

export const Checkbox = (props: ChoiceProps) => <Choice type="checkbox" {...props} />;

export const Radio = (props: ChoiceProps) => <Choice type="radio" {...props} />;

export function Fieldset({ legend, children }: { legend: string; children: ReactNode }) {
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="font-medium">{legend}</legend>
      {children}
    </fieldset>
  );
}

/** Give it an `aria-label`, or put it in a Field. */
export function Switch(props: ComponentProps<"input">) {
  return (
    <span className="relative inline-flex shrink-0 has-disabled:opacity-50">
      <input
        type="checkbox"
        role="switch"
        {...use(Control)}
        className="peer h-6 w-10 appearance-none rounded-full bg-control transition-colors checked:bg-accent enabled:cursor-pointer"
        {...props}
      />
      <span className="pointer-events-none absolute top-0.5 left-0.5 size-5 rounded-full bg-surface shadow-control transition-transform peer-checked:translate-x-4" />
    </span>
  );
}

/** For names and credentials. A spelling checker may send what is typed to its maker. */
export const VERBATIM = { spellCheck: false, autoComplete: "off", autoCapitalize: "off" };
