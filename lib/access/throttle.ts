import { sql } from "drizzle-orm";
import ipaddr from "ipaddr.js";
import type { Transaction } from "@/db/client";
import { throttles } from "@/db/schema/connections";
import { Refusal } from "@/lib/errors";

/** One subscriber holds a whole IPv6 /64, so that counts as one address. */
export function networkOf(address: string | null) {
  if (!address || !ipaddr.isValid(address)) return "unknown";
  const ip = ipaddr.process(address);
  return ip instanceof ipaddr.IPv6 ? ip.parts.slice(0, 4).join(":") : ip.toString();
}

/** Counts an attempt across all servers, and refuses those past `limit` in a minute. `what` is a plural noun. */
export async function throttle(db: Pick<Transaction, "insert">, what: string, who: string, limit: number) {
  const ended = sql`${throttles.expiresAt} <= now()`;
  const inAMinute = sql`now() + interval '1 minute'`;
  const [window] = await db
    .insert(throttles)
    .values({ key: `${what} ${who}`, expiresAt: inAMinute })
    .onConflictDoUpdate({
      target: throttles.key,
      set: {
        attempts: sql`case when ${ended} then 1 else ${throttles.attempts} + 1 end`,
        expiresAt: sql`case when ${ended} then ${inAMinute} else ${throttles.expiresAt} end`,
      },
    })
    .returning({
      attempts: throttles.attempts,
      seconds: sql<number>`ceil(extract(epoch from ${throttles.expiresAt} - now()))::int`,
    });
  if (!window || window.attempts <= limit) return;
  const hint = `Try again in ${window.seconds} seconds.`;
  throw new Refusal("RATE_LIMITED", `The limit is ${limit} ${what} a minute.`, hint, window.seconds);
}
