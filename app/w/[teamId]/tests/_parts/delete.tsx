"use client";

import { useRouter } from "next/navigation";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { capitalised } from "@/app/_ui/format";
import type { InputOf, OperationName } from "@/lib/operations/catalogue";

interface Props<Name extends OperationName> {
  operation: Name;
  input: InputOf<Name>;
  noun: string;
  name: string;
  description: string;
  /** Where to go afterwards, from the page of what was deleted. Without it, this is a button in a row. */
  then?: string;
}

export function Delete<Name extends OperationName>({ operation, input, noun, name, description, then }: Props<Name>) {
  const router = useRouter();
  const trigger = (
    <Button size={then ? "md" : "sm"} aria-label={`Delete ${name}`}>
      Delete
    </Button>
  );
  return (
    <Confirm
      {...{ trigger, description }}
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
