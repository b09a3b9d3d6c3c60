// Argument types that many operations share.
import { z } from "zod";
import { isJsonObject, type JsonObject } from "./json";

export const plainText = (max: number) =>
  z
    .string()
    .trim()
    .min(1, "Must not be empty")
    .max(max)
    .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), "Must be one line of plain text");

export const name = plainText(120);

export const search = z.string().max(200).optional().describe("Only names that hold this text, in any case.");

export const email = z.string().trim().toLowerCase().pipe(z.email("Expected an email address").max(254));

export const password = z.string().min(12, "Use 12 characters or more").max(256);

export const id = (description: string) =>
  z
    .guid({ error: ({ input }) => (input === undefined ? undefined : "Expected an ID, which is a UUID") })
    .toLowerCase()
    .describe(description);

export const workflowId = id("From list_workflows or create_workflow.");

export const formId = id("From list_forms, create_form or import_form.");

export const revision = z.int32().min(1);

export const executionId = id("From the run's result or list_workflow_executions.");

export const caseId = z.int32().min(1).describe("A test case's id, from get_test_cases or create_test_case.");

export const connectionId = id("From list_connections or create_connection.");

/** Passed through as it came: a copy would cost time and lose a key named __proto__. */
export const jsonObject = z.custom<JsonObject>(isJsonObject, "Expected an object").meta({ type: "object" });

/** In place of z.record(), which checks every entry however many have failed. */
export const mapOf = <Value extends z.ZodType>(value: Value) => z.object({}).catchall(value);

/** With an offset added, a year at either end of the four digits would be one that PostgreSQL does not read. */
export const timestamp = z.iso
  .datetime({ offset: true, error: "Expected a time such as 2030-01-31T09:00:00Z" })
  .refine((text) => text >= "1000" && text < "9999", "Expected a year from 1000 to 9998");

export const day = z.iso
  .date("Expected a day such as 2030-01-31")
  .refine((text) => text >= "1970" && text < "3000", "Expected a year from 1970 to 2999");

/** Only named zones: PostgreSQL reads an offset such as +05:30 with the opposite sign. */
export const timeZone = z.string().refine((zone) => {
  try {
    return /^[A-Za-z]/.test(new Intl.DateTimeFormat("en", { timeZone: zone }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}, "Expected a time zone such as Europe/London");
