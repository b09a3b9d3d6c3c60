"use client";

import { type ComponentProps, useId } from "react";
import { Field, Input } from "@/app/_ui/field";
import { useTrends } from "../_sections/context";

export function OwnerField({ hint, ...input }: ComponentProps<"input"> & { hint?: string }) {
  const id = useId();
  return (
    <Field label="Owner" name="owner" hint={hint}>
      <Input list={id} maxLength={120} autoComplete="off" placeholder="A person or a team" {...input} />
      <datalist id={id}>
        {useTrends().owners.map((owner) => (
          <option key={owner} value={owner} />
        ))}
      </datalist>
    </Field>
  );
}
