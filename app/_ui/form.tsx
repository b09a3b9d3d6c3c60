"use client";

import clsx from "clsx";
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useRef, useState } from "react";
import type { ErrorBody } from "@/lib/errors";
import type { InputOf, OperationName, ResultOf } from "@/lib/operations/catalogue";
import { Button, type ButtonLook } from "./button";
import { RefusalNotice } from "./notice";
import { useUnsavedWarning } from "./unsaved";
import { type Afterwards, useAct } from "./use-act";

function valuesOf(form: HTMLFormElement) {
  const data = new FormData(form);
  const list = (name: string) => data.getAll(name).filter((value) => typeof value === "string");
  const text = (name: string) => list(name)[0] ?? "";
  return { text, list, number: (name: string) => Number(text(name)), checked: (name: string) => data.has(name) };
}

export type FormValues = ReturnType<typeof valuesOf>;

const FormState = createContext<{ pending: boolean; invalid?: { name: string; message: string } }>({ pending: false });

export function useFieldError(name: string | undefined) {
  const { invalid } = use(FormState);
  return name && invalid?.name === name ? invalid.message : undefined;
}

interface FormProps<Input> {
  /** From `useAct` or `useAction`. */
  call: { run(input: Input): void; pending: boolean; error: ErrorBody | null };
  input(values: FormValues): Input;
  /** For a long form: leaving it with unsaved edits asks first. */
  guarded?: boolean;
  className?: string;
  children: ReactNode;
}

/** Edits are whatever differs from the form as it opened, or as it was last sent without a refusal. */
function Guard({ read, refused, sent }: { read(): string; refused: boolean; sent?: string }) {
  const opened = useRef<string>(null);
  const readNow = useEffectEvent(read);
  useEffect(() => void (opened.current = readNow()), []);
  useUnsavedWarning(() => read() !== ((!refused && sent) || opened.current));
  return null;
}

/** Keeps what was typed. A refusal that names one of its fields shows under that field; any other shows above. */
export function Form<Input>({ call: { run, pending, error }, input, guarded, className, children }: FormProps<Input>) {
  const form = useRef<HTMLFormElement>(null);
  const [fields, setFields] = useState<(string | undefined)[]>([]);
  const [sent, setSent] = useState<string>();
  // The fields count too, because text that is not yet valid reaches no input.
  const read = () =>
    form.current ? JSON.stringify([input(valuesOf(form.current)), [...new FormData(form.current)]]) : "";
  const [, name = "", message = ""] = /^(\w+)[^\s:]*: (.*)/s.exec(error?.message ?? "") ?? [];
  const invalid = fields.includes(name) ? { name, message } : undefined;

  useEffect(() => {
    if (error) form.current?.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
    if (error) form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [error]);

  return (
    <form
      ref={form}
      // Sent before the scripts have loaded, a GET would put a password in the URL.
      method="post"
      className={clsx("space-y-4", className)}
      onSubmit={(event) => {
        event.preventDefault();
        if (pending) return;
        const shown = event.currentTarget.querySelectorAll<HTMLElement>("[data-field]");
        setFields(Array.from(shown, (field) => field.dataset.field));
        if (guarded) setSent(read());
        run(input(valuesOf(event.currentTarget)));
      }}
    >
      {guarded && <Guard read={read} refused={error !== null} sent={sent} />}
      {!invalid && <RefusalNotice error={error} />}
      <FormState value={{ pending, invalid }}>{children}</FormState>
    </form>
  );
}

type ActFormProps<Name extends OperationName> = Omit<FormProps<InputOf<Name>>, "call"> &
  Afterwards<ResultOf<Name>> & { name: Name };

/** A form that calls one operation, toasts and refreshes the page. */
export function ActForm<Name extends OperationName>({ name, success, onDone, refresh, ...form }: ActFormProps<Name>) {
  return <Form call={useAct(name, { success, onDone, refresh })} {...form} />;
}

export function Submit(props: ButtonLook & { children: ReactNode; disabled?: boolean; onClick?(): void }) {
  return <Button type="submit" variant="primary" busy={use(FormState).pending} {...props} />;
}
