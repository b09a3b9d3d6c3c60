// What is taken from the page as it stands: a picture, the accessibility tree and the trace.
import { mkdtemp, readFile, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shorten } from "@/lib/engine/values";
import { LIMITS } from "@/lib/limits";
import { formsOf } from "@/lib/secrets/forms";
import type { Session } from "./session";
import type { Stage } from "./stage";

const CAPTURE_MS = 10_000;
const SETTLE_MS = 2000;

const FIELDS = "textarea, [contenteditable], input:not([type=submit], [type=button], [type=checkbox], [type=radio])";

/** In a case with secrets, every field is covered, and every element that shows one. Undefined where the page hangs. */
export function takeScreenshot({ session: { page }, secrets }: Stage): Promise<Buffer | undefined> {
  const forms = secrets.values.flatMap(formsOf).map(({ text }) => text.replace(/[^\w\s]/g, "\\$&"));
  const echo = new RegExp([...new Set(forms)].join("|"), "i");
  const mask = secrets.any ? page.frames().flatMap((frame) => [frame.locator(FIELDS), frame.getByText(echo)]) : [];
  return page.screenshot({ mask, maskColor: "#52525b", scale: "css", timeout: CAPTURE_MS }).catch(() => undefined);
}

const FIELD_VALUE =
  /^(\s*- '?(?:textbox|searchbox|combobox|spinbutton)(?: "(?:[^"\\]|\\.)*")?(?: \[[^\]]*\])*'?): .*$/gm;

export async function readPageTree({ session: { page }, secrets }: Stage) {
  await page.waitForLoadState("networkidle", { timeout: SETTLE_MS }).catch(() => {});
  const whole = secrets.mask(await page.ariaSnapshot({ timeout: CAPTURE_MS }));
  // A field may have cut a secret short, and what is left would not be masked.
  const tree = secrets.any ? whole.replace(FIELD_VALUE, "$1") : whole;
  return { url: shorten(secrets.mask(page.url()), 500), tree: shorten(tree, LIMITS.pageTreeChars) };
}

export const startTrace = ({ context }: Session, title: string) => context.tracing.start({ snapshots: true, title });

/** Undefined where it is larger than the limit. */
export async function takeTrace({ context }: Session): Promise<Buffer | undefined> {
  const folder = await mkdtemp(join(tmpdir(), "greenroom-trace-"));
  const path = join(folder, "trace.zip");
  try {
    await context.tracing.stop({ path });
    return (await stat(path)).size > LIMITS.browserTraceBytes ? undefined : await readFile(path);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
