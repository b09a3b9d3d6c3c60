import { equals } from "@/lib/engine/values";
import { Refusal } from "@/lib/errors";
import type { Json, JsonObject } from "@/lib/json";
import { parseInput } from "@/lib/parse-input";
import { SETTINGS_OF, settingsAs } from "./settings";
import { ADDRESS_SETTINGS, type IntegrationType } from "./types";

interface Integration {
  type: IntegrationType;
  settings: JsonObject;
  hasCredential: boolean;
}

interface Edit {
  type: IntegrationType | undefined;
  /** Undefined keeps the stored one, and null removes it. */
  credential: string | null | undefined;
  settings: Record<string, Json | undefined>;
}

const invalid = (message: string, hint = "Correct that and try again.") => new Refusal("INVALID_INPUT", message, hint);

function merged(type: IntegrationType, ...layers: Edit["settings"][]): JsonObject {
  const given = Object.entries(Object.assign({}, ...layers) as Edit["settings"]).filter(([, value]) => value !== null);
  const hint = `The type ${type} takes: ${Object.keys(SETTINGS_OF[type].shape).join(", ")}.`;
  return parseInput(SETTINGS_OF[type], Object.fromEntries(given), hint);
}

/** Where a template may send the credential. Only a plain one goes anywhere: a poll could post with a Slack token. */
const hostsOf = (type: IntegrationType, settings: JsonObject) =>
  type === "credential" ? settingsAs(type, settings).hosts : [];

function checkCredential({ type, settings, hasCredential }: Integration, credential: Edit["credential"]) {
  const isNeeded = type === "slack" || type === "credential" || (type === "smtp" && settings.user !== undefined);
  if (isNeeded && !hasCredential) throw invalid("credential: Required.");
  if (type === "smtp" && hasCredential && !isNeeded) throw invalid("user: Required with a password.");
  if ((type === "slack" || type === "mcp") && credential && !/^[!-~]([ -~]*[!-~])?$/.test(credential)) {
    throw invalid("credential: It goes in a header, so it takes ASCII only, with no line break or space at its ends.");
  }
}

/** What an integration is after an edit, or a refusal. `old` is undefined for a new one. */
export function applyEdit(old: Integration | undefined, { type = old?.type, credential, settings: given }: Edit) {
  if (!type) throw invalid("type: Required for a new integration.");
  if (old && old.type !== type) throw invalid(`type: This one is of the type ${old.type}.`, "Use another name.");

  let settings = merged(type, old?.settings ?? {}, given);
  const moved = old && ADDRESS_SETTINGS.find((key) => !equals(old.settings[key], settings[key]));
  if (moved && old.hasCredential && credential === undefined) {
    const hint = "That way nobody can send a credential that they do not know to a server of their own.";
    throw invalid(`credential: Give it again to change "${moved}".`, hint);
  }
  // The marks were an admin's word on another server or login.
  if (moved) settings = merged(type, old.settings, { readOnly: null, readTools: null }, given);

  const hasCredential = credential === undefined ? old?.hasCredential === true : credential !== null;
  checkCredential({ type, settings, hasCredential }, credential);
  return { type, settings, hasCredential, hosts: hostsOf(type, settings) };
}
