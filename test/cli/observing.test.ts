import { expect, onTestFinished, test } from "vitest";
import { freePort, startGreenroom } from "../support/greenroom";
import { chain, saveAndRun, set } from "../support/workflows";

test("requests are logged by ID and counted, with no path or token", async () => {
  const port = await freePort();
  const greenroom = await startGreenroom({
    env: { GREENROOM_METRICS_PORT: String(port), GREENROOM_LOG_LEVEL: "debug" },
  });
  onTestFinished(() => greenroom.stop());
  const { admin } = greenroom.workspace();
  await saveAndRun(admin, chain(set({ a: 1 })));
  const refused = await admin.post("/api/v1/tools/get_workflow?token=sample-token", "{}", {
    "x-request-id": "from-the-proxy",
  });
  expect(refused.headers.get("x-request-id")).toBe("from-the-proxy");
  await expect
    .poll(greenroom.output)
    .toContain('"requestId":"from-the-proxy","method":"POST","route":"/api/v1/tools","status":400');
  expect(greenroom.output()).not.toContain("sample-token");
  expect(greenroom.output()).toMatch(/^\{"level":"debug","time":"\d{4}-[\d-]+T[\d:.]+Z"/m);

  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  expect(metrics.split("\n")).toEqual(
    expect.arrayContaining([
      'greenroom_calls_total{tool="get_workflow",door="rest",code="INVALID_INPUT"} 1',
      'greenroom_calls_total{tool="run_workflow_test",door="rest",code="OK"} 1',
      'greenroom_run_seconds_count{kind="workflow_test",status="succeeded"} 1',
      'greenroom_request_seconds_count{route="/api/v1/tools",status="200"} 2',
      "greenroom_runs_in_flight 0",
    ]),
  );
});
