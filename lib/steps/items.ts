import { z } from "zod";
import { anyJson } from "@/lib/engine/definition";

export const itemsParam = z
  .union([z.string(), z.array(anyJson)], "Expected a list, or a template that gives one")
  .describe("A list, or a template that gives one.");

/** A bare field name would be the same text for every item, and so quietly do nothing. */
export const perItemParam = z.string().regex(/\{\{/, "Expected a template, such as {{ $item.price }}");
