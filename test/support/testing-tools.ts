import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect } from "vitest";
import { freshKey } from "./client";
import { startGreenroom } from "./greenroom";
import { startService } from "./service";

export const DOORS = ["rest", "mcp"];

export const subflow = (workflowId, input = {}) => ({ key: "flow/subflow", params: { workflowId, input } });

export const refusedWith = (code, text = "") => ({ code, message: expect.stringContaining(text) });

/** A server for the testing tools, with a service for steps to call and a feed for triggers to poll. */
export function startRig() {
  const rig = {
    feed: { items: [], reads: 0 },

    /** A workspace with Billable runs on, and a connection that calls through `door`. */
    async open(door, level = "build", options = {}) {
      const workspace = rig.greenroom.workspace();
      await workspace.admin.rest("update_safeguards", { billableRuns: true, requestsPerMinute: 1_000_000 });
      const as = async (...args) => {
        const call = (await workspace.connect(...args))[door];
        const tool = (name) => (workflowId, more) => call(name, { workflowId, ...freshKey(), ...more });
        const testStep = (workflowId, step, more) => tool("test_step")(workflowId, { step, ...more });
        return { call, run: tool("run_workflow_test"), testStep };
      };
      return { ...workspace, ...(await as(level, options)), another: as };
    },
  };
  const feedServer = createServer((_request, response) => {
    rig.feed.reads++;
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(rig.feed.items));
  });
  beforeAll(async () => {
    await once(feedServer.listen(0, "127.0.0.1"), "listening");
    rig.feed.host = `127.0.0.1:${feedServer.address().port}`;
    rig.service = await startService();
    rig.greenroom = await startGreenroom({ allowHosts: [rig.service.host, rig.feed.host] });
  });
  afterAll(async () => {
    feedServer.close().closeAllConnections();
    rig.service.close();
    await rig.greenroom.stop();
  });
  return rig;
}

/** Swaps the trigger of a `chain`. */
export const startingWith = (trigger, { steps: [first, ...rest], ...definition }) => ({
  ...definition,
  steps: [{ ...first, params: {}, ...trigger }, ...rest],
});
