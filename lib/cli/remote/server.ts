// The REST API of the server at GREENROOM_URL.
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { SetupError } from "@/lib/config";
import { messageOf, Refusal, type RefusalCode } from "@/lib/errors";
import { explainIssues } from "@/lib/explain-issues";
import type { InputOf, OperationName, ResultOf } from "@/lib/operations/catalogue";
import type { uploadResults } from "@/lib/operations/insights/upload-results";
import { version } from "@/package.json";
import { warn } from "./terminal";

export type { ResultOf };

const CALL_SECONDS = 60;
const MOST_WAIT_SECONDS = 600;
const PASSING: RefusalCode[] = ["RATE_LIMITED", "MCP_CONCURRENCY_LIMIT", "MCP_ENFORCEMENT_UNAVAILABLE"];

const TOKEN = "expected a token from Team settings → MCP";
const variables = z.object({
  GREENROOM_URL: z
    .url({ protocol: /^https?$/, error: "expected the server's address, such as https://greenroom.example.com" })
    .transform((url) => new URL(url).origin),
  GREENROOM_TOKEN: z
    .string(TOKEN)
    .trim()
    .regex(/^[!-~]+$/, TOKEN),
});

const replySchema = z.union([
  z.object({ success: z.literal(true), result: z.unknown() }),
  z.object({ success: z.literal(false), error: z.object({ code: z.string(), message: z.string(), hint: z.string() }) }),
]);

async function post(origin: string, token: string, path: string, body: string | Buffer<ArrayBuffer>) {
  // eslint-disable-next-line no-restricted-globals -- The command is a client, and calls only the server that its user names.
  const response = await fetch(`${origin}/api/v1/${path}`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${token}`,
      "content-type": typeof body === "string" ? "application/json" : "application/octet-stream",
      "user-agent": `greenroom/${version}`,
    },
    body,
    redirect: "manual",
    signal: AbortSignal.timeout(CALL_SECONDS * 1000),
  }).catch((error: Error) => {
    const cause = messageOf(error.cause ?? error) || (error.cause as NodeJS.ErrnoException).code;
    throw new SetupError(`No answer from ${origin} (${cause}). Check GREENROOM_URL, and that the server is running.`);
  });
  const reply = replySchema.safeParse(await response.json().catch(() => undefined)).data;
  if (reply?.success) return reply.result;
  if (!reply) {
    const location = response.headers.get("location");
    const what = location ? `redirects to ${location}` : `answered ${response.status}, but not as Greenroom does`;
    throw new SetupError(`${origin} ${what}. Check GREENROOM_URL.`);
  }
  const { code, message, hint } = reply.error;
  if (code === "UNAUTHENTICATED") throw new SetupError(`${origin} did not accept GREENROOM_TOKEN. ${message}`);
  throw new Refusal(code as RefusalCode, message, hint, Number(response.headers.get("retry-after")) || 1);
}

function clientFor(origin: string, token: string, teamId?: string) {
  let waitingUntil = 0;

  /** Waits out the refusals that pass by themselves. Nothing was done by a refused call, so it is safe to repeat. */
  async function send(path: string, body: string | Buffer<ArrayBuffer>) {
    for (let waited = 0; ;) {
      try {
        return await post(origin, token, path, body);
      } catch (error) {
        if (!(error instanceof Refusal) || !PASSING.includes(error.code) || waited >= MOST_WAIT_SECONDS) throw error;
        const seconds = error.retryAfterSeconds ?? 1;
        if (waited === 0 && Date.now() > waitingUntil) warn(`${error.message} Waiting ${seconds} s.`);
        waitingUntil = Date.now() + seconds * 1000;
        waited += seconds;
        await sleep(seconds * 1000);
      }
    }
  }
  return {
    call: <N extends OperationName>(name: N, args: InputOf<N>) =>
      send(`tools/${name}`, JSON.stringify({ ...args, teamId })) as Promise<ResultOf<N>>,
    upload(query: Partial<Record<string, string>>, report: Buffer<ArrayBuffer>) {
      const given = Object.entries({ ...query, teamId }).map(([name, value = ""]) => [name, value]);
      return send(`results?${new URLSearchParams(given)}`, report) as Promise<z.output<typeof uploadResults.output>>;
    },
  };
}

export async function everyPage<Item>(
  read: (page: { cursor?: string; limit: number }) => Promise<{ items: Item[]; nextCursor: string | null }>,
) {
  const items: Item[] = [];
  for (let cursor: string | undefined, more = true; more; more = cursor !== undefined) {
    const page = await read({ cursor, limit: 200 });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  }
  return items;
}

/** `wanted` is a workspace's name or ID, for a token that reaches several. */
export async function connect(wanted?: string) {
  const parsed = variables.safeParse(process.env);
  if (!parsed.success) throw new SetupError(explainIssues(parsed.error));
  const { GREENROOM_URL: origin, GREENROOM_TOKEN: token } = parsed.data;
  const teams = await everyPage((page) => clientFor(origin, token).call("list_teams", page));
  const [team, another] = teams.filter(({ teamId, name }) => wanted === undefined || [teamId, name].includes(wanted));
  if (!team || another) {
    const choices = teams.map(({ teamId, name }) => `${teamId} (${name})`).join(", ");
    throw new SetupError(`Choose one of this token's workspaces with --team: ${choices}.`);
  }
  return { origin, team, ...clientFor(origin, token, team.teamId) };
}
export type Server = Awaited<ReturnType<typeof connect>>;

export const listWorkflows = async ({ call }: Server) =>
  (await everyPage((page) => call("list_workflows", page))).reverse();
