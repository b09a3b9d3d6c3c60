import { afterAll, beforeAll, expect, test } from "vitest";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, code, post, save, saveAndRun } from "../support/workflows";

let greenroom, service;
beforeAll(async () => {
  service = await startService();
  greenroom = await startGreenroom({ allowHosts: [service.host] });
});
afterAll(async () => {
  await greenroom.stop();
  service.close();
});

test("after a crash, answered runs are kept, runs resume, and no write is sent twice", async () => {
  const { admin, connect } = greenroom.workspace();
  await admin.rest("update_safeguards", { billableRuns: true });
  const builder = await connect("build");
  const answered = await saveAndRun(builder, chain(post(`${service.url}/never`)));

  const inFlight = chain(
    post(`${service.url}/first`),
    { ...post(`${service.url}/hang`), retry: { attempts: 3, backoffMs: 0 } },
    post(`${service.url}/never`),
  );
  const betweenWrites = chain(
    code("return Math.random();"),
    post(`${service.url}/before`, { draw: "{{ 2 }}" }),
    code("const until = Date.now() + 2500; while (Date.now() < until);"),
    post(`${service.url}/after`, { draw: "{{ 2 }}" }),
  );
  const calls = [];
  for (const definition of [inFlight, betweenWrites]) {
    calls.push({ workflowId: await save(builder, definition), ...freshKey() });
    await builder.rest("run_workflow_test", { ...calls.at(-1), waitSeconds: 0 });
  }
  await expect.poll(() => service.sentTo("/hang").length + service.sentTo("/before").length).toBe(2);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  await greenroom.stop("SIGKILL");
  await greenroom.start();

  expect(await builder.rest("get_workflow_execution", { executionId: answered.executionId })).toMatchObject(answered);
  const [unknown, resumed] = await Promise.all(calls.map((args) => builder.rest("run_workflow_test", args)));
  expect(unknown).toMatchObject({ status: "failed", credits: 2, failure: { stepNumber: 3, code: "OUTCOME_UNKNOWN" } });
  expect(resumed).toMatchObject({ status: "succeeded", credits: 2 });
  expect(service.requests.map(({ url }) => url).sort()).toEqual(["/after", "/before", "/first", "/hang"]);
  expect(service.sentTo("/after")[0].body).toBe(service.sentTo("/before")[0].body);
  expect((await admin.rest("get_usage")).stepCredits).toBe(4);
});

test("SIGTERM lets a run in flight end and answer", async () => {
  const { admin } = greenroom.workspace();
  await admin.rest("update_safeguards", { billableRuns: true });
  const answer = saveAndRun(admin, chain(post(`${service.url}/hang/drain`)), { writeMode: "execute" });
  await expect.poll(() => service.sentTo("/hang/drain").length).toBe(1);
  const stopped = greenroom.stop("SIGTERM");
  await expect
    .poll(() =>
      fetch(`${greenroom.url}/api/health`).then(
        () => "open",
        () => "closed",
      ),
    )
    .toBe("closed");
  service.release();
  expect(await answer).toMatchObject({ status: "succeeded" });
  expect(await stopped).toBe(0);
});
