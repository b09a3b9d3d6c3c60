import { batchInWorkspace } from "@/db/workspace";
import type { Caller } from "@/lib/access/seat";
import { log } from "@/lib/log";
import type { Action, Reason, Target } from "./entry";
import { targetNamedBy } from "./named-target";
import { recordStatement } from "./record";

const WINDOW_MS = 10_000;
const LOGGED_SINGLY = 5;
const LONGEST_MESSAGE = 500;

interface Attempted {
  action: Action;
  tool: string | null;
  /** Completes "tried to …". */
  attempt: string;
  target?: Target;
  /** The call's arguments, which give the target where there is none. They are not stored. */
  args?: unknown;
}

/** Each is the rest of a flood: the function that writes its count. */
const windows = new Map<string, { seen: number; close(): Promise<void> }>();

async function write(caller: Caller, { attempt, args, ...entry }: Attempted, refusal: Reason, count: number) {
  const error = { code: refusal.code, message: refusal.message.slice(0, LONGEST_MESSAGE), hint: refusal.hint };
  try {
    entry.target ??= await targetNamedBy(caller.workspace.id, args);
    await batchInWorkspace(caller.workspace.id, [
      recordStatement(caller, { ...entry, summary: `tried to ${attempt}`, error, count }),
    ]);
  } catch (failure) {
    log.error({ err: failure }, "A refusal could not be logged.");
  }
}

/** Logs a refusal. Past the first few of a kind in ten seconds, the rest become one entry with their count. */
export async function recordRefusal(caller: Caller, attempted: Attempted, refusal: Reason) {
  const key = [caller.workspace.id, caller.connection?.id ?? caller.user.id, attempted.tool, refusal.code].join();
  let window = windows.get(key);
  if (!window) {
    const opened = {
      seen: 0,
      async close() {
        clearTimeout(timer);
        windows.delete(key);
        // The rest may each have been about something else.
        const rest = { ...attempted, target: undefined, args: undefined };
        if (opened.seen > LOGGED_SINGLY) await write(caller, rest, refusal, opened.seen - LOGGED_SINGLY);
      },
    };
    const timer = setTimeout(() => void opened.close(), WINDOW_MS).unref();
    windows.set(key, (window = opened));
  }
  if (++window.seen <= LOGGED_SINGLY) await write(caller, attempted, refusal, 1);
}

export const flushRefusals = () => Promise.all([...windows.values()].map((window) => window.close()));
