// One exchange with a model. All of it is plain JSON, because the journal keeps it.
import type { Json, JsonObject } from "@/lib/json";

export type ToolCall = { id: string; name: string; input: Json };

export type Usage = { inputTokens: number; outputTokens: number };

export type Question = {
  system?: string;
  /** In the AI SDK's form. */
  messages: JsonObject[];
  tools?: { name: string; description: string; inputSchema: JsonObject }[];
  outputSchema?: JsonObject;
  maxOutputTokens: number;
  temperature?: number;
};

/** What the model driver takes. */
export type Turn = Question & { model?: string; continues: boolean };

/** What it gives. */
export type Answer = {
  model: string;
  text: string;
  toolCalls: ToolCall[];
  /** The answer as the next turn must repeat it, with any signed reasoning. */
  message: JsonObject;
  usage: Usage;
};

export const userMessage = (text: string): JsonObject => ({ role: "user", content: [{ type: "text", text }] });
