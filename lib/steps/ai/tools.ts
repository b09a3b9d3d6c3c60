// An agent's tools: how they are written, and what the model is told when it calls one.
import { z } from "zod";
import { stepNumberSchema } from "@/lib/engine/definition";
import { endsTheRun, StepFailure } from "@/lib/engine/failure";
import type { StepContext } from "@/lib/engine/kind";
import { shorten } from "@/lib/engine/values";
import { isJsonObject, type JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import type { ToolCall } from "@/lib/models/turn";
import { calledWorkflowId } from "../flow/subflow";
import { editor } from "../editors";
import { checkerFor, objectSchema } from "./asking";

const toolSchema = z
  .strictObject({
    name: z.string().regex(/^[A-Za-z][\w-]{0,63}$/, "Expected a name of letters, digits, _ and -, such as find_order"),
    description: z.string().min(1).max(4000).describe("Tells the model what the tool does and when to use it."),
    step: stepNumberSchema
      .meta(editor("step"))
      .optional()
      .describe("Runs this step and those after it, with the arguments as $item."),
    workflowId: calledWorkflowId.optional(),
    inputSchema: objectSchema
      .optional()
      .describe("JSON Schema of the arguments. Default: the workflow's own, or none."),
  })
  .refine(
    ({ step, workflowId }) => (step === undefined) !== (workflowId === undefined),
    "Give either step or workflowId",
  );

export const toolsSchema = z
  .array(toolSchema)
  .min(1)
  .max(LIMITS.agentTools)
  .refine((tools) => new Set(tools.map(({ name }) => name)).size === tools.length, "Each tool needs a name of its own");

export const writtenTools = ({ tools }: JsonObject) => (Array.isArray(tools) ? tools.filter(isJsonObject) : []);

type Tool = z.output<typeof toolSchema> & { inputSchema: JsonObject };
type Context = Omit<StepContext, "perform">;

const NO_ARGUMENTS = { type: "object", properties: {} };

/** Every workflow is looked up now, so that a refused one stops the step before a token is spent. */
export async function readyTools(context: Context, written: z.output<typeof toolsSchema>): Promise<Tool[]> {
  const tools: Tool[] = [];
  for (const tool of written) {
    const own = tool.workflowId === undefined ? undefined : (await context.definitionOf(tool.workflowId)).inputSchema;
    tools.push({ ...tool, inputSchema: tool.inputSchema ?? (own?.type === "object" ? own : NO_ARGUMENTS) });
  }
  return tools;
}

export interface Reply {
  status: "succeeded" | "previewed" | "skipped" | "failed";
  /** What the model is told. */
  text: string;
}

const HELD_BACK =
  "This is a preview: the tool's writes were held back, and nothing was sent. Do not call it again for that reason. " +
  "Go on as if it had worked. This result is only a stand-in:";

function resultText(context: Context, name: string, result: unknown) {
  const text = JSON.stringify(result);
  const most = LIMITS.agentToolResultChars;
  if (text.length <= most) return text;
  context.warn("TOOL_RESULT_CUT", `The model was shown only the first ${most} characters of what ${name} gave.`);
  return `${text.slice(0, most).replace(/\p{Surrogate}$/u, "")}… (cut off after ${most} of ${text.length} characters)`;
}

async function run(context: Context, tools: Tool[], { name, input }: ToolCall): Promise<Reply> {
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) throw new StepFailure("NOT_FOUND", `There is no such tool. Use ${tools.map((t) => t.name).join(", ")}.`);
  const fault = isJsonObject(input) ? checkerFor(tool.inputSchema, "arguments")(input) : "they must be a JSON object";
  if (fault !== undefined) throw new StepFailure("INVALID_INPUT", `The arguments do not fit: ${fault}.`);
  if (context.alone) {
    context.warn("TOOL_NOT_RUN", `A step test runs no other step, so the model's call of ${name} was not carried out.`);
    return {
      status: "skipped",
      text: "This is a test in which no tool runs. Do not call it again. Answer without it.",
    };
  }
  const before = context.heldBack;
  const result = await (tool.step === undefined
    ? context.callWorkflow(tool.workflowId ?? "", input)
    : context.callTool(tool.step, input));
  const text = resultText(context, name, result);
  return context.heldBack > before
    ? { status: "previewed", text: `${HELD_BACK} ${text}` }
    : { status: "succeeded", text };
}

/** An ordinary failure goes back to the model, which may put it right. */
export async function replyTo(context: Context, tools: Tool[], call: ToolCall): Promise<Reply> {
  try {
    return await run(context, tools, call);
  } catch (error) {
    context.signal.throwIfAborted();
    // Told that a write may not have arrived, a model would send it again.
    if (!(error instanceof StepFailure) || endsTheRun(error) || error.code === "OUTCOME_UNKNOWN") throw error;
    const text = `${error.code}: ${error.message}`;
    context.warn("TOOL_FAILED", `The tool ${shorten(call.name, 64)} failed, and the model was told so. ${text}`);
    return { status: "failed", text };
  }
}
