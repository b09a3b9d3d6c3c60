import { z } from "zod";

export const PROVIDERS = ["anthropic", "openai", "openai_compatible"] as const;
export type Provider = (typeof PROVIDERS)[number];

export const PROVIDER_DETAILS: Record<Provider, { label: string; baseUrl?: string; needsKey: boolean }> = {
  anthropic: { label: "Anthropic", baseUrl: "https://api.anthropic.com/v1", needsKey: true },
  openai: { label: "OpenAI", baseUrl: "https://api.openai.com/v1", needsKey: true },
  openai_compatible: { label: "OpenAI-compatible", needsKey: false },
};

export const modelName = z
  .string()
  .regex(/^[A-Za-z][\w.-]{0,63}$/, "Expected a name of letters, digits, . _ and -, such as fast");

/** What a revision records for a step that names no model. No model can have it. */
export const DEFAULT_MODEL = "(default)";
