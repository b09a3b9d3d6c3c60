// Node's own TextDecoder misreads windows-1252.
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { getEncoding } from "encoding-sniffer";
import { readCtrf } from "./ctrf";
import { readJunit } from "./junit";
import { type Report, unreadable } from "./report";

function decode(bytes: Uint8Array) {
  // The byte-order mark or the XML declaration decides. Further on, a test's output may quote other encodings.
  const encoding = getEncoding(bytes, { defaultEncoding: "utf-8", maxBytes: 100 });
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).trimStart();
  } catch {
    throw unreadable(
      `The file is not ${encoding} text: it is cut off, compressed, or in an encoding that it does not declare.`,
      "Upload the plain XML or JSON file, saved as UTF-8.",
    );
  }
}

/** The file's content decides its format, not its name or content type. */
export async function readReport(bytes: Uint8Array, workspaceId: string): Promise<Report> {
  const text = decode(bytes);
  if (text === "") throw unreadable("The file is empty.");
  if (!/^[<{[]/.test(text))
    throw unreadable(`The file is neither XML nor JSON: it begins with ${JSON.stringify(text.slice(0, 30))}.`);
  const report = await (text.startsWith("<") ? readJunit : readCtrf)(text, workspaceId);
  if (report.tests.length === 0 && report.claimed > 0)
    throw unreadable(`The report counts ${report.claimed} tests but lists none.`, "Have the runner list each test.");
  return report;
}
