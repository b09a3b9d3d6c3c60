/** Says why a browser may not be used, in words that are safe to show. */
export class Unusable extends Error {}

const REASONS: [said: RegExp, reason: string][] = [
  [/sandbox(ing)? failed/i, "Its sandbox cannot start. Allow user namespaces, or install its sandbox helper."],
  [/executable doesn't exist|is not found at|not supported on/i, "It is not installed."],
  [/missing dependencies|shared librar/i, "System libraries that it needs are missing."],
  [/version mismatch/i, "The remote Playwright server runs another version of Playwright than Greenroom."],
  [/WebSocket error|ECONNREFUSED|ENOTFOUND/, "The remote Playwright server cannot be reached."],
];

/** Playwright's own message is not repeated: it names this server's paths, and the remote address with its token. */
export function whyNotStarted(error: unknown): string {
  if (error instanceof Unusable) return error.message;
  return REASONS.find(([said]) => said.test(String(error)))?.[1] ?? "It did not start. The server's log says why.";
}
