import { z } from "zod";
import { apiSpecSchema } from "@/lib/cases/api/spec";
import type { Schema } from "../../../workflows/[workflowId]/_builder/form/schema";

/** The editor draws its fields from this. It is copied, because React passes only plain objects to the browser. */
export const requestSchema = structuredClone(
  z.toJSONSchema(apiSpecSchema.shape.requests.element, { io: "input", unrepresentable: "any" }),
) as Schema;
