// What fuzz.test.ts cannot reach with a token and JSON. No worker runs here, so a refusal may change almost no table.
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { systemDb } from "@/db/client";
import { registerClient } from "@/lib/access/oauth/clients";
import { PERMISSIONS } from "@/lib/access/permissions";
import { config } from "@/lib/config";
import { exportActivity } from "@/lib/operations/admin/export-activity";
import { OPERATIONS } from "@/lib/operations/catalogue";
import { exportTrends } from "@/lib/operations/insights/export-trends";
import { schemasOf } from "@/lib/operations/schemas";
import { services } from "@/lib/transports/services";
import { freshKey } from "../support/client";
import { NEW_PASSWORD, openDashboard, rest, tokenOf } from "../support/dashboard";
import { damaged, fingerprintOf, garbled, seeded, someChanges } from "../support/fuzz";
import { CALLBACK, oauthAt } from "../support/oauth";
import { SAMPLE_CALLS } from "../support/sample-calls";
import { chain, post, save } from "../support/workflows";

let dashboard, stored;
beforeAll(async () => {
  dashboard = await openDashboard();
  const sql = systemDb().$client;
  const tables = await sql`select tablename from pg_tables
    where schemaname = 'public' and tablename not in ('activity', 'request_windows', 'throttles')`;
  const names = tables.map(({ tablename }) => tablename);
  const fingerprint = fingerprintOf([...names, "pgboss.job"], ["activity where outcome = 'ok'"]);
  stored = () => sql.unsafe(fingerprint, [], { prepare: true });
});
afterAll(() => dashboard.close());

/** What an earlier call has left going on in the background. */
const underWay = () => systemDb().$client`
  select from runs where lease_until is not null union all select from case_batches where lease_until is not null`;

/** Whether the call was taken. */
async function answersOrChangesNothing(call, input) {
  await expect.poll(underWay).toHaveLength(0);
  const before = await stored();
  const refusal = await call(input).then(
    () => undefined,
    (error) => error,
  );
  if (!refusal) return true;
  const shown = JSON.stringify(input).slice(0, 500);
  expect(refusal.code, shown).toMatch(/^(?!INTERNAL_ERROR)/);
  expect(await stored(), shown).toEqual(before);
  return false;
}

async function tryChanges(call, schema, sample) {
  let valid = await sample();
  for (const change of someChanges(schema, valid, 6))
    if (await answersOrChangesNothing(call, { ...valid, ...change })) valid = await sample();
}

/** Calls that are taken, where the catalogue's samples only need to be well-formed. */
const SAMPLES = {
  async answer_review({ admin }) {
    const fields = [{ name: "note" }];
    const workflowId = await save(admin, chain({ key: "human/review", params: { title: "Sample", fields } }));
    await admin.rest("run_workflow_test", { workflowId, ...freshKey() });
    const [{ reviewId }] = (await admin.rest("list_reviews")).items;
    return { reviewId, decision: "approved", values: { note: "Sample" } };
  },
  async decide_approval({ admin, people }) {
    await admin.rest("update_safeguards", { billableRuns: true });
    await admin.rest("set_secret", { name: "TOKEN", value: "a sample value", hosts: ["127.0.0.1"] });
    const workflowId = await save(admin, chain(post(config().origin, "{{ $secret.TOKEN }}")));
    const { failure } = await rest(people.owner.token, "run_workflow_test", { workflowId, ...freshKey() });
    return { approvalId: /approval=([\w-]+)/.exec(failure.hint)[1], decision: "denied" };
  },
  async approve_client() {
    const { client_id } = await registerClient({ client_name: "Sample", redirect_uris: [CALLBACK] }, null);
    const request = new URL(oauthAt(config().origin).start(client_id).link).search.slice(1);
    return { ...SAMPLE_CALLS.approve_client(), request };
  },
  async quarantine_test(workspace) {
    const { testId } = await SAMPLE_CALLS.set_test_owner(workspace);
    return { ...SAMPLE_CALLS.quarantine_test(), testId };
  },
  async set_weekly_summary({ admin }) {
    await admin.rest("set_integration", { ...SAMPLE_CALLS.set_integration(), name: "SAMPLE_slack" });
    return SAMPLE_CALLS.set_weekly_summary();
  },
};

test.each(OPERATIONS.filter(({ permission }) => PERMISSIONS[permission].level === null))(
  "$name answers, or refuses and changes nothing",
  async (operation) => {
    const { name } = operation;
    const people = dashboard.workspace();
    const sample = () => (SAMPLES[name] ?? SAMPLE_CALLS[name])({ people, admin: { rest: people.owner.call } });
    await tryChanges((input) => people.owner.call(name, input), schemasOf(operation).input, sample);
    if (SAMPLES[name]) await people.owner.call(name, await sample());
  },
);

const invitationTo = async (email) =>
  tokenOf((await dashboard.workspace().owner.call("create_invitation", { email })).link);

const ACCOUNT_CALLS = {
  checkPassword: ({ email }) => ({ email, password: "a guess" }),
  changePassword: () => ({ currentPassword: "a guess", password: NEW_PASSWORD }),
  requestReset: ({ email }) => ({ email }),
  resetPassword: () => ({ token: "a guess", password: NEW_PASSWORD }),
  updateProfile: () => ({ name: "Sample" }),
  createOwnWorkspace: () => ({ name: "Sample", timeZone: "UTC" }),
  acceptInvitation: async ({ email }) => ({ token: await invitationTo(email) }),
  acceptWithNewAccount: async () => ({
    token: await invitationTo("new@example.com"),
    name: "Sample",
    password: NEW_PASSWORD,
  }),
};

test.each(Object.keys(ACCOUNT_CALLS))("%s answers, or refuses and changes nothing", async (name) => {
  const { member } = dashboard.workspace();
  const call = (input) => member.account(name, input);
  const valid = await ACCOUNT_CALLS[name](member);
  const properties = Object.fromEntries(Object.keys(valid).map((key) => [key, { type: "string" }]));
  await answersOrChangesNothing(call, null);
  for (const change of someChanges({ properties }, valid, 3))
    await answersOrChangesNothing(call, { ...valid, ...change });
});

async function send(serve, person, query, body?) {
  const request = new Request(`${config().origin}/?${new URLSearchParams(query)}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${person.token}` },
    body,
  });
  const response = await serve(request, []);
  const text = await response.text();
  if (!response.ok) throw JSON.parse(text).error;
}

async function busyOwner() {
  const { owner } = dashboard.workspace();
  await owner.call("update_safeguards", { requestsPerMinute: 1_000_000 });
  return owner;
}

test.each([
  [exportActivity, services.serveActivityExport, {}],
  [exportTrends, services.serveTrendsExport, { from: "2030-01-01", to: "2030-01-07" }],
])("export %# answers or refuses", async (operation, serve, valid) => {
  const owner = await busyOwner();
  await send(serve, owner, valid);
  await tryChanges(
    (query) => send(serve, owner, query),
    schemasOf(operation).input,
    () => valid,
  );
});

const JUNIT = `<testsuites tests="2"><testsuite name="cart" timestamp="2026-01-02T03:04:05" hostname="webkit">
<property name="owner" value="Shop"/><testcase classname="A" name="adds" value_param="1" time="0.5"/>
<testcase name="pays"><failure type="Error" message="No">at pay</failure></testcase></testsuite></testsuites>`;

const FAILED = { name: "pays", status: "failed", duration: 5, start: 1772359200000, suite: ["cart"], message: "No" };
const RETRIED = { name: "adds", status: "passed", parameters: { a: 1 }, browser: "webkit", labels: { owner: "Shop" } };
const CTRF = {
  results: { summary: { tests: 2 }, environment: { commit: "abc", branchName: "main" }, tests: [FAILED, RETRIED] },
};

// Text that does not compress, so that it would overflow an index.
const LONG = fc.sample(fc.base64String({ minLength: 12_000, maxLength: 12_000 }), { seed: 1, numRuns: 1 })[0];

test.each([
  ["JUnit", garbled(JUNIT, [LONG, "&#0;", "&#xD800;", "&a;", "<testcase>", "<![CDATA[", "e99", '"'])],
  [
    "CTRF",
    fc.oneof(
      damaged(CTRF).map((json) => JSON.stringify(json)),
      garbled(JSON.stringify(CTRF), [LONG, "e999"]),
    ),
  ],
])("a damaged %s report is stored, or refused and changes nothing", async (_, report) => {
  const owner = await busyOwner();
  const upload = (body) => send(services.serveUpload, owner, { source: "sample" }, body);
  const taken = new Set();
  const property = fc.asyncProperty(fc.noBias(report), async (body) => {
    taken.add(await answersOrChangesNothing(upload, body));
  });
  await fc.assert(property, seeded(20));
  expect(taken).toEqual(new Set([true, false]));
});
