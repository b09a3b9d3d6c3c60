"use server";

import { messageOf } from "@/lib/errors";
import type { Json } from "@/lib/json";
import type { InputOf } from "@/lib/operations/catalogue";
import { ask } from "@/lib/transports/web/dashboard";

/** Takes the value as it was typed. */
export async function saveRow({ json, ...row }: Omit<InputOf<"put_data_store_row">, "value"> & { json: string }) {
  let value: Json;
  try {
    value = JSON.parse(json) as Json;
  } catch (error) {
    const message = `value: This is not JSON: ${messageOf(error)}. Text goes in double quotes.`;
    return { ok: false, error: { code: "INVALID_INPUT", message, hint: "" } } as const;
  }
  return ask("put_data_store_row", { ...row, value });
}
