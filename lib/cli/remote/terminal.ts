/** Names and outputs are other people's text: an escape sequence or a line break in them must not reach the terminal. */
export const printable = (text: string) =>
  text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

const CLEAR_LINE = "\r\x1b[K";
const QUIET_MS = 10_000;

let lastShown = Date.now();

export function say(line = "", stream: NodeJS.WriteStream = process.stdout) {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  stream.write(`${printable(line)}\n`);
  lastShown = Date.now();
}

export const warn = (line: string) => say(line, process.stderr);

/** One line that the next replaces. A log gets it only after a silence. */
export function showProgress(line: string) {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + printable(line));
  else if (Date.now() - lastShown > QUIET_MS) warn(line);
}
