import { expect } from "vitest";
import { applyEvent } from "@/lib/run-events";

export const open = ({ token, url }, executionId, signal?) =>
  fetch(`${url}/api/v1/runs/${executionId}/events`, { headers: { authorization: `Bearer ${token}` }, signal });

/** Reads a stream in the background. `done` resolves to its last event. */
export async function watch(...args) {
  const response = await open(...args);
  expect(response.headers.get("content-type")).toBe("text/event-stream");
  const seen = { raw: "", steps: [], last: undefined };
  async function read() {
    let rest = "";
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      seen.raw += text;
      const messages = (rest + text).split("\n\n");
      rest = messages.pop();
      for (const message of messages.filter((line) => line.startsWith("data: "))) {
        seen.last = JSON.parse(message.slice("data: ".length));
        if (seen.last.type === "start") seen.steps = [];
        if ("id" in seen.last) applyEvent(seen.steps, seen.last);
      }
    }
    return seen.last;
  }
  return Object.assign(seen, { done: read() });
}

export const statuses = ({ steps }) => steps.filter(Boolean).map(({ status }) => status);
