import { inWorkspace } from "@/db/workspace";
import { settingsLink } from "@/lib/access/permissions";
import { linkTo } from "@/lib/config";
import { StepFailure } from "@/lib/engine/failure";
import { LIMITS } from "@/lib/limits";
import { pagesOf } from "@/lib/links";
import { askModel } from "@/lib/models/ask";
import { excerpt } from "@/lib/models/failures";
import { findModel } from "@/lib/models/stored";
import type { Answer, Turn } from "@/lib/models/turn";
import { type Call, type Driver, FailureAfterSending, FailureBeforeSending } from "../driver";

function noModel(workspaceId: string, name: string | undefined) {
  const message = `This workspace has no ${name === undefined ? "default model" : `model named ${name}`}.`;
  return new FailureBeforeSending("NOT_FOUND", message, {
    hint: `An admin can add one at ${linkTo(pagesOf(workspaceId).models)}. list_models gives those that a step can name.`,
  });
}

function cutShort(granted: number, wanted: number, call: Call) {
  const message = `The model's answer was cut off at ${granted} tokens`;
  if (granted < wanted) {
    return new FailureAfterSending(
      "CREDITS_EXHAUSTED",
      `${message}, which was all that the month's AI tokens allowed.`,
      {
        hint: `An admin can raise the limit at ${settingsLink(call.caller())}`,
      },
    );
  }
  return new StepFailure("LIMIT_EXCEEDED", `${message}, or by the model's own limit.`, {
    hint: `Raise the step's maxOutputTokens (at most ${LIMITS.modelOutputTokens}), or ask for less.`,
  });
}

export const modelDriver: Driver<Turn> = {
  effect: "ai",
  paidFor: ({ continues }) => continues,
  async perform({ model: name, continues, ...question }, call) {
    const { workspaceId, tokens, signal, streamText } = call;
    const model = await inWorkspace(workspaceId, (tx) => findModel(tx, workspaceId, name));
    if (!model) throw noModel(workspaceId, name);

    const { ending, maxOutputTokens, ...answer } = await askModel(model, question, tokens, signal, streamText);
    if (ending === "length") throw cutShort(maxOutputTokens, question.maxOutputTokens, call);
    if (ending === "content-filter") {
      const reason = answer.text ? `: ${excerpt(answer.text)}` : ".";
      throw new StepFailure("SERVICE_ERROR", `The model ${model.name} refused to answer${reason}`);
    }
    return { output: { ...answer, model: model.name } satisfies Answer };
  },
};
