import { messageOf } from "@/lib/errors";
import { isJsonObject, type Json, type JsonObject, parseKeepingIds } from "@/lib/json";

/** JSON that a person typed, read as the API would read it, or else what is wrong with it. */
export function readTyped(text: string): { value?: Json; fault?: string } {
  try {
    return { value: parseKeepingIds(text) };
  } catch (error) {
    return { fault: `This is not JSON yet. ${messageOf(error)}` };
  }
}

export function readTypedObject(text: string): { value?: JsonObject; fault?: string } {
  const { value, fault = "Expected an object, in { and }." } = readTyped(text);
  return isJsonObject(value) ? { value } : { fault };
}
