import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";

export const chatTrigger = defineStep({
  key: "trigger/chat",
  title: "Chat",
  description: 'Starts on a chat message. The reply is @.response, which a step sets with saveAs: "response".',
  effect: "trigger",
  params: z.strictObject({}),
  outputDescription: "The input, such as {message}. Plain text is taken as the message.",
  example: { step_number: 1, name: "Chat", key: "trigger/chat", params: {} },
  trigger: { output: (data = {}) => (typeof data === "string" ? { message: data } : data), replyGlobal: "response" },
  check(_step, report, { steps }) {
    if (steps.some(({ saveAs }) => saveAs === "response")) return;
    const fix = 'Set saveAs: "response" on the step whose output is the reply.';
    report.warning("NO_CHAT_RESPONSE", "No step writes @.response, so the chat has no reply of its own.", fix);
  },
});
