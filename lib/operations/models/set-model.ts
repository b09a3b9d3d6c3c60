import { z } from "zod";
import { models } from "@/db/schema/models";
import { takeTurn } from "@/db/workspace";
import { changesBetween } from "@/lib/activity/entry";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { modelName, PROVIDER_DETAILS, PROVIDERS } from "@/lib/models/providers";
import { findModel, isModel, sealKey, type StoredModel } from "@/lib/models/stored";
import { defineChange } from "../define";
import { modelTarget, settingsOf } from "./models";

/** An address is shown and logged, so it has no place for a password. */
function isPlainAddress(text: string) {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname;
}

const settings = z.object({
  name: modelName.describe("What steps call it, such as fast."),
  provider: z.enum(PROVIDERS).optional(),
  modelId: fields.plainText(200).optional().describe("The provider's own ID for the model."),
  baseUrl: fields
    .plainText(500)
    .refine(isPlainAddress, "Expected an address such as https://models.example.com/v1, with no password or query")
    .optional()
    .describe("Default: the provider's own. An OpenAI-compatible server has none."),
  apiKey: z
    .string()
    .trim()
    // A shorter one would also be masked out of ordinary words.
    .regex(/^[!-~]{8,4096}$/, "Expected a key of 8 characters or more, with no spaces")
    .nullable()
    .optional()
    .describe("Never shown again. Null for an OpenAI-compatible server that asks for none."),
  isDefault: z.literal(true).optional().describe("Steps that name no model use this one from now on."),
  replace: z.boolean().default(true).describe("With false, a name that is taken is refused."),
});
type Settings = z.output<typeof settings>;

const required = (field: string, why: string) =>
  new Refusal("INVALID_INPUT", `${field}: Required ${why}.`, `Give ${field} too.`);

function merged(workspaceId: string, given: Settings, old: StoredModel | undefined) {
  const { name, apiKey, provider = old?.provider, modelId = old?.modelId } = given;
  if (!provider) throw required("provider", "for a new model");
  if (!modelId) throw required("modelId", "for a new model");
  const { label, needsKey, baseUrl: usual } = PROVIDER_DETAILS[provider];
  const address = given.baseUrl ?? (provider === old?.provider ? old.baseUrl : usual);
  if (!address) throw required("baseUrl", `for an ${label} server`);

  const home = { workspaceId, name, baseUrl: new URL(address).href.replace(/\/+$/, "") };
  if (apiKey === undefined && old?.sealed && home.baseUrl !== old.baseUrl)
    throw required("apiKey", "again when the address changes, because a saved key goes to no other");
  const sealed = apiKey === undefined ? (old?.sealed ?? null) : apiKey && sealKey(home, apiKey);
  if (needsKey && !sealed) throw required("apiKey", `for ${label}`);
  return { ...home, provider, modelId, sealed, updatedAt: new Date() };
}

export const setModel = defineChange({
  name: "set_model",
  toolset: "admin",
  title: "Set a model",
  description:
    "Adds a model for AI steps, or changes the one with this name and keeps what is left out. " +
    "A new address needs the key again. A model that is added while there is no default becomes the default.",
  permission: "administer",
  action: "models.set",
  destructive: true,
  input: settings.shape,
  output: z.object({ name: z.string(), created: z.boolean(), isDefault: z.boolean() }),
  async handle({ tx, caller }, given) {
    const [{ id }, { name }] = [caller.workspace, given];
    await takeTurn(tx, `models ${id}`);
    const old = await findModel(tx, id, name);
    if (old && !given.replace)
      throw new Refusal("INVALID_INPUT", `name: There is a model named ${name} already.`, "Choose another name.");
    const isDefault = given.isDefault ?? old?.isDefault ?? !(await findModel(tx, id));
    const model = { ...merged(id, given, old), isDefault };
    const result = { name, created: !old, isDefault };
    const changes = old ? changesBetween(settingsOf(old), settingsOf(model)) : { after: settingsOf(model) };
    if (!changes && !given.apiKey) return { result, entry: null };

    if (isDefault) await tx.update(models).set({ isDefault: false }).where(isModel(id));
    await (old ? tx.update(models).set(model).where(isModel(id, name)) : tx.insert(models).values(model));
    const verb = !old ? "added" : given.apiKey ? "gave a new key to" : "changed";
    return { result, entry: { summary: `${verb} the model “${name}”`, target: modelTarget(name), ...changes } };
  },
});
