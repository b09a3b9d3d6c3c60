import { z } from "zod";
import { anyJson } from "@/lib/engine/definition";
import { defineStep } from "@/lib/engine/kind";
import { keyParam, namesStore, storeParam } from "./params";

export const storePut = defineStep({
  key: "store/put",
  title: "Write a row",
  description:
    "Stores any JSON under a key of a Data Store, replacing what was there. In a test, a connection needs the Data Store level write.",
  effect: "write",
  params: z.strictObject({ store: storeParam, key: keyParam, value: anyJson }),
  ...namesStore,
  outputDescription: "{key, created}",
  example: {
    step_number: 2,
    key: "store/put",
    name: "Remember the plan",
    params: { store: "customers", key: "{{ 1.id }}", value: { plan: "{{ 1.plan }}" } },
  },
  run: (_params, context) => context.perform("store/put"),
});
