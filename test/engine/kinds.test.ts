import { expect, test } from "vitest";
import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { triggerRequest } from "@/lib/engine/trigger";
import { planOf, post, run, set, start, step } from "./support";

const described = { title: "Sample", description: "", outputDescription: "", example: start() };

const agent = defineStep({
  ...described,
  key: "sample/agent",
  effect: "ai",
  params: z.strictObject({ tools: z.array(z.number()) }),
  tools: ({ tools }) => tools,
  async run({ tools: [tool] }, context) {
    const answers = [];
    for (const turn of [0, 1]) answers.push(await context.callTool(tool, await context.perform("model", { turn })));
    return [...answers, await context.callWorkflow("child", { n: 9 })];
  },
});

const steps = [
  start(2),
  step(2, "sample/agent", { tools: [3, 5] }),
  post(3, "{{ $item.turn }}", { next: [4] }),
  set(4, { sent: "{{ 3 }}" }),
  post(5),
];
const options = {
  definition: { kinds: [agent] },
  workflows: { child: [start()] },
  answer: ({ driver, params }) => (driver === "model" ? params : params.body),
};

test("a kind's tools count as reachable, and run only when it calls them", async () => {
  expect(planOf(steps, options.definition).problems).toEqual([]);
  const result = await run(steps, {}, options);
  expect(result).toMatchObject({
    order: "1 2 2[0]>3 2[0]>4 2[1]>3 2[1]>4 2[2]>1",
    output: [{ sent: 0 }, { sent: 1 }, { n: 9 }],
    unreachedSteps: [5],
  });
  expect(new Set(result.requests.map(({ position }) => position)).size).toBe(4);
});

test("a tool's write is previewed like any other", async () => {
  expect((await run(steps, {}, { ...options, mode: "preview" })).simulatedSteps).toEqual([3]);
});

test("a trigger that fetches its events gives a request with its secrets masked", () => {
  const poll = defineStep({
    ...described,
    key: "sample/poll",
    effect: "trigger",
    params: z.strictObject({ url: z.string() }),
    urls: ["url"],
    secretsIn: ["url"],
    trigger: { output: (data) => data, driver: "poll" },
  });
  const url = "https://api.example.com/?key={{ $key.API }}";
  const request = triggerRequest(planOf([step(1, "sample/poll", { url })], { kinds: [poll] }));
  expect(request).toMatchObject({
    driver: "poll",
    params: { url: "https://api.example.com/?key=[secret:API]" },
    secrets: [{ root: "key", name: "API" }],
  });
  expect(request.reveal(() => "a&b")).toEqual({ url: "https://api.example.com/?key=a%26b" });
  expect(triggerRequest(planOf([start()]))).toBeUndefined();
});
