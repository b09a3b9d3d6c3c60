import { z } from "zod";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";

/** Never a template, so that data cannot choose the store, and an admin can see which workflows use each. */
export const storeName = fields.name
  .refine((name) => !name.includes("{{"), "Write the store's name out: it cannot be a template")
  .refine((name) => /[\p{L}\p{N}]/u.test(name), "Must hold a letter or a digit")
  .describe("From list_data_stores.");

export const keyText = z
  .string()
  .max(LIMITS.storeKeyChars, `A key has at most ${LIMITS.storeKeyChars} characters`)
  .refine((key) => !/[\0\p{Cs}]/u.test(key), "A key cannot hold a NUL or half of a surrogate pair");

export const rowKey = keyText.min(1, "A key must not be empty");
