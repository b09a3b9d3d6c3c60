import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { keyParam, namesStore, storeParam } from "./params";

export const storeDelete = defineStep({
  key: "store/delete",
  title: "Delete a row",
  description:
    "Deletes one key of a Data Store. A missing key is no failure. In a test, a connection needs the Data Store level write.",
  effect: "write",
  params: z.strictObject({ store: storeParam, key: keyParam }),
  ...namesStore,
  outputDescription: "{key, deleted}",
  example: {
    step_number: 2,
    key: "store/delete",
    name: "Forget the customer",
    params: { store: "customers", key: "{{ 1.id }}" },
  },
  run: (_params, context) => context.perform("store/delete"),
});
