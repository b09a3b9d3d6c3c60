import { StepFailure } from "@/lib/engine/failure";
import { describe, member, shorten, type Value } from "@/lib/engine/values";
import { isJsonObject } from "@/lib/json";
import { valuesAsText } from "@/lib/steps/http/request";
import type { PollParams } from "@/lib/steps/trigger/poll";
import type { Driver } from "../driver";
import type { HttpParams } from "../outbound/request";
import { httpDriver } from "./http";

const at = (value: Value, path: string | undefined) => (path ? path.split(".").reduce(member, value) : value);

const fieldsOf = (value: Value, mask: (text: string) => string) =>
  isJsonObject(value) ? ` Its fields are: ${shorten(mask(Object.keys(value).join(", ")), 200)}.` : "";

export const pollDriver: Driver<PollParams & { limit: number }> = {
  effect: "read",
  async perform({ url, headers = {}, query = {}, itemsPath, idField = "id", order, limit }, call) {
    const request = { method: "GET", url, headers: valuesAsText(headers), query: valuesAsText(query) };
    const body = member((await httpDriver.perform(request as HttpParams, call)).output, "body");
    const items = at(body, itemsPath);
    if (!Array.isArray(items)) {
      const found = typeof items === "string" ? "text" : describe(items);
      const where = itemsPath ? `"${itemsPath}" in the response` : "The response";
      throw new StepFailure("SERVICE_ERROR", `${where} is ${found}, not a JSON list.`, {
        hint: `Set itemsPath to where the list is in the response.${fieldsOf(body, call.mask)}`,
      });
    }
    const events = (order === "oldestFirst" ? items.toReversed() : items).slice(0, limit);
    const nameless = events.find((item) => !["string", "number"].includes(typeof at(item, idField)));
    if (nameless !== undefined) {
      throw new StepFailure("SERVICE_ERROR", `An item has no text or number at "${idField}".`, {
        hint: `Set idField to the field that tells one item from another.${fieldsOf(nameless, call.mask)}`,
      });
    }
    return { output: { events } };
  },
};
