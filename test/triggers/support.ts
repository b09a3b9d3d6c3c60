import { sql } from "drizzle-orm";
import { expect } from "vitest";
import { chain, save } from "../support/workflows";

/** These steps behind another trigger. */
export function triggered(key, params, ...steps) {
  const definition = chain(...steps);
  Object.assign(definition.steps[0], { key, params });
  return definition;
}

export const hooked = (params, ...steps) => triggered("http/new-requests", params, ...steps);

export const respond = (body, status = 200) => ({ key: "http/respond", params: { status, body } });

export const fail = (message = "Sample failure") => ({ key: "flow/fail", params: { message } });

export async function publish(client, definition) {
  const workflowId = await save(client, definition);
  await client.rest("publish_workflow", { workflowId });
  const trigger = () => client.rest("get_trigger", { workflowId });
  const { webhookUrl } = await trigger();
  return {
    workflowId,
    webhookUrl,
    trigger,
    send: (body = {}, headers = {}, url = webhookUrl) =>
      fetch(url, {
        method: "POST",
        headers: { "content-type": "application/json", ...headers },
        body: typeof body === "string" ? body : JSON.stringify(body),
      }),
    runs: async () => (await client.rest("list_workflow_executions", { workflowId, limit: 100 })).items,
    async republish(next) {
      const { revision } = await client.rest("get_workflow", { workflowId });
      await client.rest("update_workflow", { workflowId, baseRevision: revision, definition: next });
      await client.rest("publish_workflow", { workflowId });
    },
  };
}

export async function reaches(client, executionId, status) {
  const read = () => client.rest("get_workflow_execution", { executionId });
  await expect.poll(async () => (await read()).status, { interval: 20 }).toBe(status);
  return read();
}

/** Brings every tick that many hours nearer. */
export function moveTicks(db, hours) {
  const span = sql.raw(`interval '${hours} hours'`);
  return db.transaction(async (tx) => {
    await tx.execute(sql`update triggers set next_at = next_at - ${span}`);
    await tx.execute(sql`
      update pgboss.job set start_after = start_after - ${span},
        data = data || jsonb_build_object('at', to_char((start_after - ${span}) at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))
      where name like '%-tick'`);
    // As when a worker dies between a job's work and its end, each job runs a second time.
    await tx.execute(
      sql`insert into pgboss.job (name, data) select name, data from pgboss.job where name = 'schedule-tick'`,
    );
  });
}
