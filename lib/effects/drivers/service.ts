// What the drivers of stored integrations share.
import { shorten } from "@/lib/engine/values";
import type { IntegrationType } from "@/lib/integrations/types";
import type { Call } from "../driver";

export interface Named {
  integration: string;
}

export const integrationOf =
  (type: IntegrationType) =>
  ({ integration }: Named) => ({ name: integration, type });

/** What a service said, fit for a message: masked first, since a secret that is cut short would not be found. */
export const quoted = (text: string, { mask }: Call) => shorten(mask(text).trim(), 500).replace(/\p{Cs}/gu, "");

export const CHECK_SETTINGS = "An admin can correct it in Team settings → Integrations.";
