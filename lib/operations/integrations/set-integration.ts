import { z } from "zod";
import { secrets } from "@/db/schema/secrets";
import { takeTurn } from "@/db/workspace";
import { changesBetween } from "@/lib/activity/entry";
import { Refusal } from "@/lib/errors";
import { applyEdit } from "@/lib/integrations/edit";
import { SETTINGS } from "@/lib/integrations/settings";
import { INTEGRATION_TYPES } from "@/lib/integrations/types";
import { secretName, secretValue } from "@/lib/secrets/fields";
import { seal } from "@/lib/secrets/seal";
import { defineChange } from "../define";
import { findIntegration, forTheLog, integrationSummary, integrationTarget, presentIntegration } from "./integrations";

const { port, caCertificate, user, fromName, authHeader } = SETTINGS;

export const setIntegration = defineChange({
  name: "set_integration",
  toolset: "admin",
  title: "Set an integration",
  description:
    "Adds an integration, or changes the one with that name: what is not passed stays, and null clears a setting. The credential is encrypted and never shown again. To change the address, the login or TLS, give the credential again; that also clears readOnly and readTools unless they are passed.",
  permission: "administer",
  action: "integrations.set",
  destructive: true,
  input: {
    name: secretName.describe("What steps will call it."),
    type: z.enum(INTEGRATION_TYPES).optional().describe("Needed for a new one. It never changes."),
    credential: secretValue.nullable().optional().describe("The token or password. Null: the service needs none."),
    ...z.object(SETTINGS).partial().shape,
    port: port.nullish(),
    caCertificate: caCertificate.nullish(),
    user: user.nullish(),
    fromName: fromName.nullish(),
    authHeader: authHeader.nullish(),
    replace: z.boolean().default(true).describe("False refuses a name that is taken."),
  },
  output: integrationSummary,
  async handle({ tx, caller }, { name, type: wanted, credential, replace, ...given }) {
    const place = { workspaceId: caller.workspace.id, root: "key", name } as const;
    await takeTurn(tx, `key ${place.workspaceId} ${name}`);
    const old = await findIntegration(tx, caller, name);
    if (old && !replace) {
      const message = `name: There is already an integration named ${name}.`;
      throw new Refusal("INVALID_INPUT", message, "Edit it, or use another name.");
    }
    const { teamId, ...edited } = given as typeof given & { teamId?: string };
    const { type, settings, hosts, hasCredential } = applyEdit(old, { type: wanted, credential, settings: edited });

    const updatedAt = new Date();
    const sealed = old && credential === undefined ? old.sealed : seal(place, credential ?? "");
    const changed = { sealed, hosts, settings: { ...settings, hasCredential }, updatedAt };
    const row = { ...place, ...changed, type, createdAt: old?.createdAt ?? updatedAt };
    const cleared = Object.fromEntries(Object.keys(old?.settings ?? {}).map((key) => [key, null]));
    const changes = changesBetween(old?.settings ?? {}, { ...cleared, ...settings });
    if (old && !changes && credential === undefined) {
      return { result: presentIntegration(caller, { ...row, updatedAt: old.updatedAt }), entry: null };
    }
    await tx
      .insert(secrets)
      .values(row)
      .onConflictDoUpdate({ target: [secrets.workspaceId, secrets.root, secrets.name], set: changed });
    const verb = !old
      ? "added"
      : !changes
        ? "rotated the credential of"
        : credential
          ? "changed and rotated"
          : "changed";
    return {
      result: presentIntegration(caller, row),
      entry: {
        summary: `${verb} the integration ${name}`,
        target: integrationTarget(name),
        before: old && changes && forTheLog(changes.before),
        after: old ? changes && forTheLog(changes.after) : { type, ...forTheLog(settings) },
      },
    };
  },
});
