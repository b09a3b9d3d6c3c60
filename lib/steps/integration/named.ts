import { z } from "zod";
import type { Use } from "@/lib/engine/kind";
import type { JsonObject } from "@/lib/json";

export const integrationParam = (type: string) =>
  z
    .string()
    .regex(/^\w{1,64}$/, "Expected an integration's name, written out")
    .describe(`The name of an integration of the type ${type}, from list_integrations.`);

export const usesIntegration = ({ integration }: JsonObject): Use[] =>
  typeof integration === "string" ? [{ type: "key", name: integration }] : [];
