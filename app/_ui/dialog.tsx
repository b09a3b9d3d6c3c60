"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ComponentProps, type ReactElement, type ReactNode, useRef, useState } from "react";
import type { InputOf, OperationName, ResultOf } from "@/lib/operations/catalogue";
import { Button } from "./button";
import { ActForm, Submit } from "./form";
import { buttonOfOpenMenu } from "./menu";
import type { Afterwards } from "./use-act";

/** Give a `trigger` to open it, or control it with `open` and `onOpenChange`, or both. */
export interface Openable {
  trigger?: ReactElement;
  open?: boolean;
  onOpenChange?(open: boolean): void;
}

const FIELD = ":is(input, select, textarea):not([type=hidden], [type=radio]:not(:checked), [readonly], :disabled)";

/** What every overlay shares. Its children exist only while it is open, and the focus goes back where it was. */
export function Modal({ trigger, open, onOpenChange, ...content }: Openable & ComponentProps<typeof Dialog.Content>) {
  const opener = useRef<Element>(null);
  function enter(event: Event) {
    // A menu is gone by the time that its dialog closes, but its button is not.
    opener.current = buttonOfOpenMenu() ?? document.activeElement;
    // A sheet's body is focusable so that keys can scroll it, and would otherwise come before its first field.
    const field = (event.target as Element).querySelector<HTMLElement>(FIELD);
    if (!field) return;
    event.preventDefault();
    field.focus();
  }
  return (
    <Dialog.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Dialog.Trigger asChild>{trigger}</Dialog.Trigger>}
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 animate-appear bg-scrim" />
        <Dialog.Content
          onOpenAutoFocus={enter}
          onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
          {...content}
        />
      </Dialog.Portal>
    </Dialog.Root>
  );
}

export interface SheetProps extends Openable {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  /** A stray click outside does not close it, because it shows something only once. Nor does it once a form is begun. */
  deliberate?: boolean;
  children: ReactNode;
}

export function Sheet({ title, description, wide, deliberate, children, ...openable }: SheetProps) {
  const typedIn = useRef<HTMLFormElement>(null);
  return (
    <Modal
      {...openable}
      onInput={({ target }) => (typedIn.current = (target as Element).closest("form") ?? typedIn.current)}
      onInteractOutside={(event) => (deliberate || typedIn.current?.isConnected) && event.preventDefault()}
      {...(!description && { "aria-describedby": undefined })}
      className={clsx(
        "fixed inset-y-0 right-0 z-50 flex w-full animate-slide flex-col bg-surface shadow-overlay outline-none sm:inset-y-2 sm:right-2 sm:rounded-xl sm:border",
        wide ? "sm:max-w-2xl" : "sm:max-w-lg",
      )}
    >
      <div className="border-b py-4 pr-14 pl-5">
        <Dialog.Title className="text-base font-semibold tracking-tight">{title}</Dialog.Title>
        {description && <Dialog.Description className="mt-0.5 text-muted">{description}</Dialog.Description>}
      </div>
      <div tabIndex={0} className="min-h-0 flex-1 space-y-5 overflow-y-auto p-5 -outline-offset-2">
        {children}
      </div>
      <div className="absolute top-3.5 right-4">
        <Close variant="ghost" size="icon" aria-label="Close">
          <X />
        </Close>
      </div>
    </Modal>
  );
}

/** A button that closes the sheet or dialog that holds it. */
export function Close(props: ComponentProps<typeof Button>) {
  return (
    <Dialog.Close asChild>
      <Button {...props} />
    </Dialog.Close>
  );
}

/** The last row of a form in a sheet or dialog: Cancel, then these. */
export function DialogActions({ children }: { children: ReactNode }) {
  return (
    <div className="flex justify-end gap-2 pt-1">
      <Close>Cancel</Close>
      {children}
    </div>
  );
}

type PromptProps = Openable & { title: string; description: ReactNode; children: ReactNode };

/** A small centred dialog, for a question or a form of a field or two. */
export function Prompt({ title, description, children, ...openable }: PromptProps) {
  return (
    <Modal
      {...openable}
      className="overlay fixed inset-x-4 top-[18vh] mx-auto max-h-[78vh] max-w-md overflow-y-auto p-5"
    >
      <Dialog.Title className="text-base font-semibold tracking-tight wrap-anywhere">{title}</Dialog.Title>
      <Dialog.Description className="mt-1.5 mb-4 text-muted">{description}</Dialog.Description>
      {children}
    </Modal>
  );
}

type ConfirmProps<Name extends OperationName> = Omit<PromptProps, "children"> &
  Afterwards<ResultOf<Name>> & {
    name: Name;
    input: InputOf<Name>;
    /** The button's word: the verb, never "OK". */
    confirm: string;
    danger?: boolean;
    children?: ReactNode;
  };

/** Asks before it calls an operation. The description says what will happen. */
export function Confirm<Name extends OperationName>(props: ConfirmProps<Name>) {
  const { name, input, confirm, danger, success, onDone, refresh, children, ...prompt } = props;
  const [ownOpen, setOwnOpen] = useState(false);
  const { open = ownOpen, onOpenChange = setOwnOpen } = prompt;
  function done(result: ResultOf<Name>) {
    onOpenChange(false);
    onDone?.(result);
  }
  return (
    <Prompt {...prompt} open={open} onOpenChange={onOpenChange}>
      <ActForm name={name} input={() => input} success={success} refresh={refresh} onDone={done}>
        {children}
        <DialogActions>
          <Submit variant={danger ? "danger" : "primary"}>{confirm}</Submit>
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}
