import { and, eq, gt, lte, sql } from "drizzle-orm";
import ipaddr from "ipaddr.js";
import { systemDb, type Transaction } from "@/db/client";
import { attempts } from "@/db/schema/accounts";
import { Refusal } from "@/lib/errors";
import type { Origin } from "../seat";
import { hashToken } from "../tokens";

export interface Allowance {
  key: string;
  most: number;
  minutes: number;
}

const ended = lte(attempts.endsAt, sql`now()`);
const rowOf = ({ key }: Allowance) => eq(attempts.key, hashToken(key));

/** One statement counts and answers, so racing attempts on any server each get a number of their own. */
export async function secondsToWait({ key, most, minutes }: Allowance) {
  const endsAt = sql`now() + make_interval(mins => ${minutes})`;
  const [row] = await systemDb()
    .insert(attempts)
    .values({ key: hashToken(key), count: 1, endsAt })
    .onConflictDoUpdate({
      target: attempts.key,
      set: {
        count: sql`case when ${ended} then 1 else ${attempts.count} + 1 end`,
        endsAt: sql`case when ${ended} then ${endsAt} else ${attempts.endsAt} end`,
      },
    })
    .returning({
      count: attempts.count,
      seconds: sql<number>`ceil(extract(epoch from ${attempts.endsAt} - now()))::int`,
    });
  return row && row.count > most ? Math.max(1, row.seconds) : 0;
}

/** Counts an attempt, and refuses it with `message` where the allowance is spent. */
export async function spend(allowance: Allowance, message: string) {
  const seconds = await secondsToWait(allowance);
  if (!seconds) return;
  const minutes = Math.min(allowance.minutes, Math.ceil(seconds / 60));
  throw new Refusal("RATE_LIMITED", message, `Try again in ${minutes} minute${minutes > 1 ? "s" : ""}.`, seconds);
}

export const refund = (allowance: Allowance) =>
  systemDb()
    .update(attempts)
    .set({ count: sql`${attempts.count} - 1` })
    .where(and(rowOf(allowance), gt(attempts.count, 0)));

export const restore = (tx: Pick<Transaction, "delete">, allowance: Allowance) =>
  tx.delete(attempts).where(rowOf(allowance));

export async function forgetOldAttempts() {
  await systemDb().delete(attempts).where(ended);
}

/** One IPv6 subscriber holds a whole /64. */
export function networkOf({ address }: Pick<Origin, "address">) {
  if (!address || !ipaddr.isValid(address)) return "unknown";
  const ip = ipaddr.process(address);
  return ip.toByteArray().slice(0, 8).join(".");
}
