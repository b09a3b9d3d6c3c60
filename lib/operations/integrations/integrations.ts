// What the integration operations share.
import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { secrets } from "@/db/schema/secrets";
import { may } from "@/lib/access/permissions";
import type { Caller, Seat } from "@/lib/access/seat";
import type { StoredSecret } from "@/lib/effects/secrets";
import { notFound } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { settingsAs } from "@/lib/integrations/settings";
import { INTEGRATION_TYPES, type IntegrationType } from "@/lib/integrations/types";
import type { JsonObject } from "@/lib/json";
import { secretName } from "@/lib/secrets/fields";
import { secretSummary, summaryOf } from "../secrets/secrets";

export const integrationName = secretName.describe("From list_integrations.");

export const integrationsOf = ({ workspace }: Seat) =>
  and(eq(secrets.workspaceId, workspace.id), eq(secrets.root, "key"), inArray(secrets.type, INTEGRATION_TYPES));

export const isIntegration = (seat: Seat, name: string) => and(integrationsOf(seat), eq(secrets.name, name));

export const integrationNotFound = (name: string) => notFound("integration", name, "list_integrations");

export const integrationTarget = (name: string) => ({ type: "integration", id: name, name });

export function unpack(row: StoredSecret) {
  const { hasCredential, ...settings } = row.settings ?? {};
  return { ...row, type: row.type as IntegrationType, settings, hasCredential: hasCredential === true };
}

export async function findIntegration(tx: Transaction, seat: Seat, name: string) {
  const [row] = await tx.select().from(secrets).where(isIntegration(seat, name));
  return row && unpack(row);
}

/** The log is kept for good, and some services put a key in their address's path. */
export function forTheLog({ url, caCertificate, ...settings }: JsonObject): JsonObject {
  return {
    ...settings,
    ...(typeof url === "string" && { url: new URL(url).origin }),
    ...(caCertificate !== undefined && { caCertificate: caCertificate !== null }),
  };
}

export const integrationSummary = secretSummary.extend({
  type: z.enum(INTEGRATION_TYPES),
  hosts: z.array(z.string()).describe("credential: where an HTTP step may send it as {{ $key.NAME }}."),
  readOnly: z.boolean().optional().describe("postgres: its queries really run in preview, and triggers may use it."),
  readTools: z.array(z.string()).optional().describe("mcp: the tools that really run in preview."),
  hasCredential: z.boolean(),
  settings: fields.jsonObject.optional().describe("Shown to admins, and never over MCP."),
});

export function presentIntegration(caller: Caller, row: StoredSecret) {
  const { type, settings, hasCredential } = unpack(row);
  return {
    ...summaryOf(row),
    type,
    hasCredential,
    ...(type === "postgres" && { readOnly: settingsAs(type, settings).readOnly }),
    ...(type === "mcp" && { readTools: settingsAs(type, settings).readTools }),
    ...(caller.door !== "mcp" && may(caller, "administer") && { settings }),
  };
}
