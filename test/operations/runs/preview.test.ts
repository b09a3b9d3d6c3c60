import fc from "fast-check";
import { expect, test } from "vitest";
import { DOORS, startRig, subflow } from "../../support/testing-tools";
import { chain, post, save, set } from "../../support/workflows";

const rig = startRig();

const graphs = fc.letrec((tie) => ({
  graph: fc.array(
    fc.record({
      node: tie("node"),
      after: fc.array(fc.nat(), { minLength: 1, maxLength: 2 }),
      forEach: fc.boolean(),
      lenient: fc.boolean(),
    }),
    { minLength: 1, maxLength: 3 },
  ),
  node: fc.oneof(
    { maxDepth: 2, depthIdentifier: "graph" },
    fc.record({ method: fc.constantFrom("GET", "POST", "DELETE") }),
    fc.record({ holds: fc.boolean() }),
    fc.record({ loop: tie("graph") }),
    fc.record({ call: tie("graph") }),
  ),
})).graph;

/** Saves a graph, with a workflow of its own for each subflow. */
async function saveGraph(client, graph, url) {
  const steps = [{ step_number: 1, name: "Start", key: "trigger/manual", next: [] }];
  async function add(nodes, entry) {
    const exits = [entry];
    for (const { node, after, forEach, lenient } of nodes) {
      const step = { step_number: steps.length + 1, name: "Step", next: [] };
      steps.push(step);
      for (const exit of new Set(after.map((pick) => exits[pick % exits.length]))) exit.push(step.step_number);
      exits.push(step.next);
      if (node.loop) {
        Object.assign(step, { key: "flow/repeater", params: { items: [1, 2] }, branches: [{ id: "each", next: [] }] });
        await add(node.loop, step.branches[0].next);
      } else if ("holds" in node) {
        Object.assign(step, { key: "flow/filter", params: { when: { left: node.holds, op: "eq", right: true } } });
      } else {
        const does = node.call
          ? subflow(await saveGraph(client, node.call, url), { list: [1, 2] })
          : { key: "http/request", params: { method: node.method, url } };
        Object.assign(
          step,
          does,
          forEach && { forEach: "{{ 1.list }}" },
          lenient && { onError: "continue", retry: { attempts: 2, backoffMs: 0 } },
        );
      }
    }
  }
  await add(graph, steps[0].next);
  return save(client, { name: "Sample graph", steps });
}

test.each(DOORS)(
  "over %s, a preview of any graph or step sends nothing, where a real run sends",
  { timeout: 120_000 },
  async (door) => {
    const { admin, run, testStep } = await rig.open(door);
    const path = `/random-${door}`;
    const sent = () => rig.service.sentTo(path).length;
    const input = { list: [1] };
    const nestings = new Set();
    await fc.assert(
      fc.asyncProperty(graphs, async (graph) => {
        const id = await saveGraph(admin, graph, rig.service.url + path);
        const before = sent();
        const preview = await run(id, { writeMode: "preview", mockTriggerData: input });
        const step = await testStep(id, 2, { writeMode: "preview", mockInputs: { 1: input } });
        expect([preview.status, step.status, preview.credits, sent()]).toEqual(["succeeded", "succeeded", 0, before]);
        const held = preview.steps.filter(({ previewed }) => previewed);
        for (const { iterPath } of held) nestings.add(iterPath.replace(/\d/g, ""));
        await run(id, { mockTriggerData: input });
        expect(sent() > before).toBe(held.length > 0);
      }),
      { seed: DOORS.indexOf(door) + 1, numRuns: 40 },
    );
    expect([...nestings]).toEqual(expect.arrayContaining(["", "[]", ">", "[]>"]));
  },
);

test.each(DOORS)(
  "over %s, a workflow that calls itself is found, cannot be published, and stops at the limit",
  async (door) => {
    const { admin, call, run } = await rig.open(door, "full");
    const workflowId = await save(admin, chain(set({})));
    const middle = await save(admin, chain(subflow(workflowId)));
    const definition = chain(post(`${rig.service.url}/self`), { ...subflow(middle), onError: "continue" });
    await call("update_workflow", { workflowId, baseRevision: 1, definition });
    const { valid, problems } = await call("validate_workflow", { workflowId });
    expect([valid, problems[0]]).toMatchObject([false, { code: "SUBFLOW_CYCLE", stepNumber: 3 }]);
    await expect(call("publish_workflow", { workflowId })).rejects.toMatchObject({ code: "PUBLISH_BLOCKED" });
    expect((await run(workflowId, { writeMode: "preview" })).failure).toMatchObject({
      code: "LIMIT_EXCEEDED",
      stepNumber: 3,
    });
    expect(rig.service.sentTo("/self")).toEqual([]);
  },
);
