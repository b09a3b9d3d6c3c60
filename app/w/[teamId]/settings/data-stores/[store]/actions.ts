"use server";

import { readTyped } from "@/app/_ui/typed-json";
import type { InputOf } from "@/lib/operations/catalogue";
import { ask } from "@/lib/transports/web/dashboard";

/** Takes the value as it was typed. */
export async function saveRow({ json, ...row }: Omit<InputOf<"put_data_store_row">, "value"> & { json: string }) {
  const { value, fault } = readTyped(json);
  if (value === undefined)
    return {
      ok: false,
      error: { code: "INVALID_INPUT", message: `value: ${fault}. Text goes in double quotes.`, hint: "" },
    } as const;
  return ask("put_data_store_row", { ...row, value });
}
