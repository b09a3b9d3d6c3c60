import type { LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { isJsonObject, type Json, type JsonObject, nestsDeeperThan, parseKeepingIds } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import type { ToolCall } from "./turn";

/** Arguments that cannot be read stay text, which no tool accepts. */
function parseArguments(text: string): Json {
  try {
    const input = parseKeepingIds(text.trim() || "{}");
    return nestsDeeperThan(input, LIMITS.jsonDepth) ? text : input;
  } catch {
    return text;
  }
}

type Prose = { type: "text" | "reasoning"; text: string; providerOptions?: unknown };

/** Puts an answer together from its pieces. */
export class Content {
  private readonly toolCalls: ToolCall[] = [];
  private readonly parts: object[] = [];
  private readonly prose = new Map<string, Prose>();
  private text = "";

  add(part: LanguageModelV3StreamPart): void {
    if (part.type === "tool-call") {
      const { type, toolCallId, toolName, providerMetadata: providerOptions } = part;
      const input = parseArguments(part.input);
      this.toolCalls.push({ id: toolCallId, name: toolName, input });
      this.parts.push({ type, toolCallId, toolName, input: isJsonObject(input) ? input : {}, providerOptions });
    } else if ("id" in part && part.id !== undefined && /^(text|reasoning)-/.test(part.type)) {
      const type = part.type.startsWith("text") ? "text" : "reasoning";
      const prose = this.prose.get(type + part.id) ?? this.begin(type, part.id);
      const delta = "delta" in part ? part.delta : "";
      prose.text += delta;
      if (type === "text") this.text += delta;
      // It holds the signature without which a provider will not take its reasoning back.
      if ("providerMetadata" in part && part.providerMetadata) prose.providerOptions = part.providerMetadata;
    }
  }

  private begin(type: Prose["type"], id: string): Prose {
    const prose = { type, text: "" };
    this.prose.set(type + id, prose);
    this.parts.push(prose);
    return prose;
  }

  whole() {
    const content = (JSON.parse(JSON.stringify(this.parts)) as JsonObject[]).filter(
      ({ type, text }) => type !== "text" || text !== "",
    );
    return { text: this.text, toolCalls: this.toolCalls, message: { role: "assistant", content } };
  }
}
