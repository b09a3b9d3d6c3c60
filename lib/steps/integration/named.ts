import { z } from "zod";
import type { Use } from "@/lib/engine/kind";
import type { JsonObject } from "@/lib/json";
import { editor } from "../editors";

export const integrationParam = (type: string) =>
  z
    .string()
    .regex(/^\w{1,64}$/, "Expected an integration's name, written out")
    .meta(editor(`integration:${type}`))
    .describe(`The name of an integration of the type ${type}, from list_integrations.`);

export const usesIntegration = ({ integration }: JsonObject): Use[] =>
  typeof integration === "string" ? [{ type: "key", name: integration }] : [];
