// pg-boss on Greenroom's own connections. lib/jobs/queue.ts is the way to use it.
import { sql } from "drizzle-orm";
import PgBoss from "pg-boss";
import type { Sql } from "postgres";
import { isJsonObject } from "@/lib/json";
import type { Transaction } from "./client";

/** The queues that this process can use. Each is created, where it is missing, when the database opens. */
export const queueNames = new Set<string>();

const parameter = (value: unknown) => (isJsonObject(value) ? JSON.stringify(value) : (value ?? null));

function bossOn(client: Sql) {
  async function executeSql(text: string, values: unknown[] = []) {
    // Statements sent together are one transaction already, and the pool refuses an explicit one.
    const statements = text.replace(/^\s*BEGIN;([^]*)COMMIT;\s*$/, "$1");
    return { rows: await client.unsafe(statements, values.map(parameter) as never[]) };
  }
  const keep = { archiveCompletedAfterSeconds: 600, deleteAfterHours: 1 };
  return new PgBoss({ db: { executeSql }, schedule: false, supervise: false, ...keep });
}

const queues = new WeakMap<Sql, PgBoss>();

export function queueOn(client: Sql) {
  const queue = queues.get(client) ?? bossOn(client);
  queues.set(client, queue);
  return queue;
}

/** For a pg-boss call that must commit with `tx`. */
export const through = (tx: Transaction): PgBoss.Db => ({
  async executeSql(text, values: unknown[]) {
    const parts = text
      .split(/\$(\d+)/)
      .map((part, index) => (index % 2 ? sql.param(parameter(values[Number(part) - 1])) : sql.raw(part)));
    return { rows: await tx.execute(sql.join(parts)) };
  },
});

export async function installQueue(client: Sql) {
  const boss = await bossOn(client).start();
  for (const name of queueNames) await boss.createQueue(name);
  await boss.stop({ graceful: false });
  // A workspace's transaction may add jobs, but read none.
  await client`
    grant usage on schema pgboss to greenroom_app;
    grant select on pgboss.queue to greenroom_app;
    grant insert on pgboss.job to greenroom_app`.simple();
}
