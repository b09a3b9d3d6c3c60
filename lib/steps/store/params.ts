// What the Data Store steps share.
import { z } from "zod";
import type { Use } from "@/lib/engine/kind";
import type { JsonObject } from "@/lib/json";
import { rowKey, storeName } from "@/lib/stores/fields";
import { editor } from "../editors";

/** An ID is often a number. */
export const orNumber = (text: z.ZodString) =>
  z.preprocess((value) => (typeof value === "number" ? String(value) : value), text);

export const storeParam = storeName.meta(editor("store"));

export const keyParam = orNumber(rowKey).describe("Text. A number is taken as its digits.");

export const namesStore = {
  literal: ["store"],
  uses: ({ store }: JsonObject): Use[] => (typeof store === "string" ? [{ type: "store", name: store.trim() }] : []),
};
