import { once } from "node:events";
import { generate } from "selfsigned";
import { expect } from "vitest";
import { chain, saveAndRun, set } from "../support/workflows";

export const CREDENTIAL = "sample-credential-7f3a9c";

export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return { port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}` };
}

/** For the name localhost alone, so a client that checks the address instead does not pass. */
export async function certificate() {
  const extensions = [{ name: "subjectAltName", altNames: [{ type: 2, value: "localhost" }] }];
  const made = await generate([{ name: "commonName", value: "localhost" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions,
  });
  return { key: made.private, cert: made.cert };
}

/** A workspace with one integration. `run` tests one step for real, and fails where its answer shows the credential. */
export async function workspaceWith(greenroom, integration) {
  const workspace = greenroom.workspace();
  const { admin } = workspace;
  await admin.rest("update_safeguards", { billableRuns: true });
  await admin.rest("set_integration", { credential: CREDENTIAL, ...integration });
  const client = await workspace.connect("build", { allowSecrets: true });
  async function run(step, { input = {}, by = client, ...args } = {}) {
    const definition = chain(step);
    definition.steps[0] = { ...definition.steps[0], key: "trigger/manual", testingData: input };
    const result = await saveAndRun(by, definition, { writeMode: "execute", ...args });
    expect(JSON.stringify(result) + greenroom.output()).not.toContain(CREDENTIAL);
    return result;
  }
  return {
    ...workspace,
    client,
    run,
    edit: (changes) => admin.rest("set_integration", { name: integration.name, ...changes }),
    check: () => admin.rest("test_integration", { name: integration.name }),
  };
}

/** What holds for every step that writes through an integration. `sent` counts what has reached the service. */
export async function expectSafeguards({ run, connect }, step, sent) {
  const before = await sent();
  expect(await run(step, { writeMode: "preview" })).toMatchObject({
    status: "succeeded",
    credits: 0,
    simulatedSteps: [2],
    output: { preview: true, effect: "write", resolvedParameters: step.params },
  });
  const by = await connect("build");
  for (const writeMode of ["preview", "execute"]) {
    expect((await run(step, { by, writeMode })).failure.code).toBe("MCP_TEST_SECRETS_REFUSED");
  }
  expect(await sent()).toBe(before);
  expect(await run(step)).toMatchObject({ status: "succeeded", credits: 1 });
  expect(await sent()).toBeGreaterThan(before);
}

/** The trigger's output in a preview that polls for real. */
export async function pollOnce(client, key, params) {
  const definition = chain(set({ event: "{{ $.trigger }}" }));
  definition.steps[0] = { ...definition.steps[0], key, params };
  return (await saveAndRun(client, definition, { pollNow: true })).output.event;
}
