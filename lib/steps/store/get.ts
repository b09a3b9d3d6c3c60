import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { keyParam, namesStore, storeParam } from "./params";

export const storeGet = defineStep({
  key: "store/get",
  title: "Read a row",
  description:
    "Reads one key of a Data Store. A missing key is no failure. In a test, a connection needs the Data Store level read.",
  effect: "read",
  params: z.strictObject({ store: storeParam, key: keyParam }),
  ...namesStore,
  outputDescription: "{found, value}. The value is null where nothing was found.",
  example: {
    step_number: 2,
    key: "store/get",
    name: "Look the customer up",
    params: { store: "customers", key: "{{ 1.id }}" },
  },
  run: (_params, context) => context.perform("store/get"),
});
