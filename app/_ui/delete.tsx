"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { InputOf, OperationName } from "@/lib/operations/catalogue";
import { Button } from "./button";
import { Confirm } from "./dialog";
import { capitalised } from "./format";

interface Props<Name extends OperationName> {
  operation: Name;
  input: InputOf<Name>;
  noun: string;
  name: string;
  description: string;
  /** Where to go afterwards, from the page of what was deleted. Without it, this is a button in a row. */
  then?: string;
  children?: ReactNode;
}

export function Delete<Name extends OperationName>({ operation, input, noun, name, then, ...prompt }: Props<Name>) {
  const router = useRouter();
  const trigger = (
    <Button variant="ghost" size={then ? "md" : "sm"} aria-label={`Delete ${name}`}>
      Delete
    </Button>
  );
  return (
    <Confirm
      {...prompt}
      trigger={trigger}
      name={operation}
      input={input}
      title={`Delete “${name}”?`}
      confirm={`Delete ${noun}`}
      success={`${capitalised(noun)} deleted`}
      refresh={!then}
      onDone={() => then && router.replace(then)}
      danger
    />
  );
}
