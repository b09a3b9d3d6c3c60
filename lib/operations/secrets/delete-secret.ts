import { z } from "zod";
import { secrets } from "@/db/schema/secrets";
import { notFound } from "@/lib/errors";
import { secretName } from "@/lib/secrets/fields";
import { defineChange } from "../define";
import { isSecret, secretTarget } from "./secrets";

export const deleteSecret = defineChange({
  name: "delete_secret",
  toolset: "admin",
  title: "Remove a secret",
  description:
    "Removes a secret for good (name from list_secrets). Steps that use it fail from then on: list_workflows_using names their workflows.",
  permission: "administer",
  action: "secrets.deleted",
  destructive: true,
  input: { name: secretName },
  output: z.object({ name: z.string() }),
  async handle({ tx, caller }, { name }) {
    const [old] = await tx.delete(secrets).where(isSecret(caller, name)).returning({ hosts: secrets.hosts });
    if (!old) throw notFound("secret", name, "list_secrets");
    return {
      result: { name },
      entry: { summary: `removed the secret ${name}`, target: secretTarget(name), before: old },
    };
  },
});
