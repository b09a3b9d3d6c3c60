import { z } from "zod";
import { secrets } from "@/db/schema/secrets";
import { takeTurn } from "@/db/workspace";
import { Refusal } from "@/lib/errors";
import { secretHosts, secretName, secretValue } from "@/lib/secrets/fields";
import { seal } from "@/lib/secrets/seal";
import { defineChange } from "../define";
import { isSecret, secretSummary, secretTarget, summaryOf } from "./secrets";

export const setSecret = defineChange({
  name: "set_secret",
  toolset: "admin",
  title: "Set a secret",
  description:
    "Adds a secret, or replaces the value and hosts of the one with that name. The value is encrypted and never shown again. The hosts change only together with the value, so nobody can send a value that they do not know to a host of their own.",
  permission: "administer",
  action: "secrets.set",
  destructive: true,
  input: {
    name: secretName.describe("Templates read it as {{ $secret.NAME }}."),
    value: secretValue,
    hosts: secretHosts,
    replace: z.boolean().default(true).describe("False refuses a name that is taken."),
  },
  output: secretSummary.extend({ rotated: z.boolean().describe("It replaced an earlier value.") }),
  async handle({ tx, caller }, { name, value, hosts, replace }) {
    const place = { workspaceId: caller.workspace.id, root: "secret", name } as const;
    await takeTurn(tx, `secret ${place.workspaceId} ${name}`);
    const [old] = await tx.select().from(secrets).where(isSecret(caller, name));
    if (old && !replace) {
      throw new Refusal(
        "INVALID_INPUT",
        `name: There is already a secret named ${name}.`,
        "Rotate it, or use another name.",
      );
    }
    const updatedAt = new Date();
    const changed = { sealed: seal(place, value), hosts, updatedAt };
    const row = { ...place, ...changed, type: null, settings: null, createdAt: old?.createdAt ?? updatedAt };
    await tx
      .insert(secrets)
      .values(row)
      .onConflictDoUpdate({ target: [secrets.workspaceId, secrets.root, secrets.name], set: changed });
    return {
      result: { ...summaryOf(row), rotated: old !== undefined },
      entry: {
        summary: `${old ? "rotated" : "added"} the secret ${name}`,
        target: secretTarget(name),
        before: old && { hosts: old.hosts },
        after: { hosts },
      },
    };
  },
});
