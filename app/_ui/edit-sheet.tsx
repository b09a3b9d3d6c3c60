"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { Sheet, type SheetProps } from "./dialog";

interface Props extends Pick<SheetProps, "trigger" | "description" | "wide"> {
  noun: string;
  /** The one to change. Without it, the sheet adds one. */
  name?: string;
  verb?: string;
  children(close: () => void): ReactNode;
}

/** A form in a sheet, with the button that opens it. */
export function EditSheet({ noun, name, verb = "Edit", trigger, children, ...sheet }: Props) {
  const [open, setOpen] = useState(false);
  const title = name ? `${verb} ${name}` : `Add ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
  const button = name ? (
    <Button size="sm" aria-label={title}>
      {verb}
    </Button>
  ) : (
    <Button variant="primary">
      <Plus />
      Add {noun}
    </Button>
  );
  return (
    <Sheet {...sheet} title={title} trigger={trigger ?? button} open={open} onOpenChange={setOpen}>
      {children(() => setOpen(false))}
    </Sheet>
  );
}
