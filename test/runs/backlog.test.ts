import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { systemDb } from "@/db/client";
import { driven } from "@/lib/runs/drive";
import { resumeDueRuns } from "@/lib/runs/resume";
import { freshKey } from "../support/client";
import { openDashboard } from "../support/dashboard";
import { startService } from "../support/service";
import { chain, post } from "../support/workflows";

test("a queued run does not wait out another workspace's backlog", async () => {
  const service = await startService();
  const dashboard = await openDashboard({ GREENROOM_ALLOW_HOSTS: service.host });
  onTestFinished(() => dashboard.close().finally(service.close));

  /** Queues copies of a run, as real runs that hang in their first step. */
  async function queue(name, count, dueSince) {
    const { owner } = dashboard.workspace();
    const definition = chain(post(`${service.url}/hang/${name}`));
    const { workflowId } = await owner.call("create_workflow", { definition });
    await owner.call("run_workflow_test", { workflowId, writeMode: "preview", ...freshKey() });
    await systemDb().execute(sql`
      insert into runs (id, mode, status, lease_until, workspace_id, workflow_id, revision, kind, user_id, actor, door, tool, fingerprint, deadline, start)
      select gen_random_uuid(), 'execute', 'queued', now() - ${dueSince}::text::interval, workspace_id, workflow_id, revision, kind, user_id, actor,
        door, tool, fingerprint, deadline, replace(start, 'preview', 'execute')
      from runs, generate_series(1, ${count}::int) where workflow_id = ${workflowId}`);
  }
  await queue("busy", 1000, "1 hour");
  await queue("quiet", 1, "1 second");

  await resumeDueRuns();
  const taken = [...driven.values()];
  await expect.poll(() => service.requests.length).toBe(taken.length);
  service.release();
  await Promise.all(taken.map(({ done }) => done));
  expect(service.sentTo("/hang/quiet")).toHaveLength(1);
  expect(service.sentTo("/hang/busy")).toHaveLength(50);
});
