import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { interval } from "@/lib/schedules";
import { headersParam, queryParam, urlParam } from "../http/request";

const fieldPath = z.string().regex(/^[^.{}]+(\.[^.{}]+)*$/, "Expected field names joined by dots, such as data.orders");

const params = z.strictObject({
  url: urlParam,
  headers: headersParam.optional(),
  query: queryParam.optional(),
  itemsPath: fieldPath.optional().describe("Where the list is in the response. Default: the response is the list."),
  idField: fieldPath.optional().describe("The field that tells one item from another. Default: id."),
  order: z
    .enum(["newestFirst", "oldestFirst"])
    .optional()
    .describe("How the endpoint lists its items. Default: newestFirst."),
  every: interval.optional().describe("How often to look. Default: 5m."),
});

export type PollParams = z.infer<typeof params>;

export const pollTrigger = defineStep({
  key: "trigger/poll",
  title: "Poll",
  description:
    "Starts once for each new item of a JSON endpoint, which it reads with GET. Fetching a sample really calls " +
    "the endpoint, in preview too.",
  effect: "trigger",
  params,
  literal: ["itemsPath", "idField", "order", "every"],
  urls: ["url"],
  secretsIn: ["url", "headers", "query"],
  outputDescription: "The item.",
  example: {
    step_number: 1,
    name: "New order",
    key: "trigger/poll",
    params: {
      url: "https://api.example.com/orders",
      headers: { authorization: "Bearer {{ $secret.SHOP_TOKEN }}" },
      itemsPath: "data",
      idField: "id",
    },
  },
  trigger: { output: (data = {}) => data, driver: "poll" },
});
