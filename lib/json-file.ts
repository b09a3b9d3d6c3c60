import { messageOf, Refusal } from "./errors";
import { parseJson } from "./parse-input";

/** Windows PowerShell writes UTF-16, behind a byte order mark that says so. */
const MARKED: Partial<Record<number, string>> = { 0xff: "utf-16le", 0xfe: "utf-16be" };

/** The JSON in a file that someone saved. A refusal calls the file "It". */
export function parseJsonFile(bytes: Uint8Array): unknown {
  const refusal = (message: string) => new Refusal("INVALID_INPUT", message, "Correct the file and try again.");
  let text: string;
  try {
    text = new TextDecoder(MARKED[bytes[0] ?? 0], { fatal: true }).decode(bytes);
  } catch {
    throw refusal("It is not UTF-8 text. Save it as UTF-8.");
  }
  try {
    return parseJson(text, "It");
  } catch (error) {
    const lineAt = (_: string, position: string) => `on line ${text.slice(0, Number(position)).split("\n").length}`;
    throw refusal(messageOf(error).replace(/(?:in JSON )?at position (\d+)(?: \(line.*\))?/, lineAt));
  }
}
