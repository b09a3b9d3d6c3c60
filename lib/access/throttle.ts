import { and, eq, gt, sql } from "drizzle-orm";
import ipaddr from "ipaddr.js";
import { systemDb, type Transaction } from "@/db/client";
import { throttles } from "@/db/schema/connections";
import { Refusal } from "@/lib/errors";

/** One subscriber holds a whole IPv6 /64, so that counts as one address. */
export function networkOf(address: string | null) {
  if (!address || !ipaddr.isValid(address)) return "unknown";
  const ip = ipaddr.process(address);
  return ip instanceof ipaddr.IPv6 ? ip.parts.slice(0, 4).join(":") : ip.toString();
}

export interface Allowance {
  key: string;
  most: number;
  minutes: number;
}

type Counter = Pick<Transaction, "insert">;

/** One statement counts and answers, so racing attempts on any server each get a number of their own. */
export async function secondsToWait({ key, most, minutes }: Allowance, db: Counter = systemDb()) {
  const ended = sql`${throttles.expiresAt} <= now()`;
  const expiresAt = sql`now() + make_interval(mins => ${minutes})`;
  const [window] = await db
    .insert(throttles)
    .values({ key, expiresAt })
    .onConflictDoUpdate({
      target: throttles.key,
      set: {
        attempts: sql`case when ${ended} then 1 else ${throttles.attempts} + 1 end`,
        expiresAt: sql`case when ${ended} then ${expiresAt} else ${throttles.expiresAt} end`,
      },
    })
    .returning({
      attempts: throttles.attempts,
      seconds: sql<number>`ceil(extract(epoch from ${throttles.expiresAt} - now()))::int`,
    });
  return window && window.attempts > most ? Math.min(window.seconds, minutes * 60) : 0;
}

/** Counts an attempt, and refuses it with `message` where the allowance is spent. */
export async function spend(allowance: Allowance, message: string, db?: Counter) {
  const seconds = await secondsToWait(allowance, db);
  if (!seconds) return;
  const wait = seconds > 60 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} seconds`;
  throw new Refusal("RATE_LIMITED", message, `Try again in ${wait}.`, seconds);
}

/** Refuses attempts past `limit` in a minute. `what` is a plural noun. */
export const throttle = (db: Counter, what: string, who: string, limit: number) =>
  spend({ key: `${what} ${who}`, most: limit, minutes: 1 }, `The limit is ${limit} ${what} a minute.`, db);

export const refund = ({ key }: Allowance) =>
  systemDb()
    .update(throttles)
    .set({ attempts: sql`${throttles.attempts} - 1` })
    .where(and(eq(throttles.key, key), gt(throttles.attempts, 0)));

export const restore = (db: Pick<Transaction, "delete">, { key }: Allowance) =>
  db.delete(throttles).where(eq(throttles.key, key));
