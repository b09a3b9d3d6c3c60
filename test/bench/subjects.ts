// What everything.bench.ts times. A subject's `prepare` makes what one `call` needs in a team's workspace.
import { PERMISSIONS } from "@/lib/access/permissions";
import { OPERATIONS } from "@/lib/operations/catalogue";
import { noBrowser } from "../support/browser";
import { isForMembers, ROUTES } from "../support/pages";
import { EVIDENCE_CALLS } from "../support/sample-browser-calls";
import { SAMPLE_CALLS } from "../support/sample-calls";
import { HARD_CALLS, HARD_PAGES, pastYear } from "./hard-calls";
import { PEOPLE_CALLS } from "./people-calls";

/** Each can be done once, in this order, by this person. */
const LAST = {
  remove_member: "owner",
  leave_workspace: "member",
  transfer_ownership: "owner",
  delete_workspace: "admin",
};

const sampleOf = (name) => PEOPLE_CALLS[name] ?? SAMPLE_CALLS[name];

function subjectOf({ name, action, permission }, label, prepare, role = undefined) {
  const call = (team, args) =>
    role || PERMISSIONS[permission].level === null
      ? team.visitors[role ?? "owner"].act(name, args)
      : team.admin.rest(name, args);
  return { label, kind: action ? "write" : "read", prepare, call };
}

/** A sample call asks about a few days of something new. This asks about a year of what has the longest past. */
async function busiest({ name }, team) {
  const args = await sampleOf(name)(team);
  const seeded = { workflowId: team.workflowIds[0], test_plan_id: team.planId, testId: team.testId, ...pastYear() };
  if ("executionId" in args) return args;
  return Object.fromEntries(Object.entries(args).map(([key, value]) => [key, seeded[key] ?? value]));
}

function readsOf(operation) {
  const { name, input } = operation;
  const reads = [subjectOf(operation, name, (team) => busiest(operation, team))];
  const filter = ["workflowId", "test_plan_id"].find((key) => input.shape[key]?.safeParse(undefined).success);
  const unfiltered = async (team) => {
    const { [filter]: given, ...args } = await busiest(operation, team);
    return given && !("executionId" in args) ? args : undefined;
  };
  return filter && /^(get|list)_/.test(name)
    ? [...reads, subjectOf(operation, `${name}, no ${filter}`, unfiltered)]
    : reads;
}

const pageOf = (route, query = "", role = "owner") => ({
  label: `${route.replace("/w/[teamId]", "…")}${query}${role === "owner" ? "" : ` (${role})`}`,
  kind: "page",
  prepare: (team) => team.pathOf(route) + query,
  call: (team, path) => team.visitors[isForMembers(route) ? role : "stranger"].open(path),
});

const named = (name) => OPERATIONS.find((operation) => operation.name === name);
const repeatable = OPERATIONS.filter(({ name }) => !(name in LAST) && !(noBrowser && name in EVIDENCE_CALLS));
const hard = HARD_CALLS.map(([name, about, prepare, role]) =>
  subjectOf(named(name), `${name}, ${about}`, prepare, role),
);

/** Writes come last, because they make the small workspace grow. */
export const SUBJECTS = [
  ...ROUTES.map((route) => pageOf(route)),
  ...HARD_PAGES.map(([path, query, role]) => pageOf(`/w/[teamId]${path}`, query, role)),
  ...repeatable.filter(({ action }) => !action).flatMap(readsOf),
  ...hard,
  ...repeatable.filter(({ action }) => action).map((one) => subjectOf(one, one.name, sampleOf(one.name))),
  ...Object.entries(LAST).map(([name, role]) => ({
    ...subjectOf(named(name), name, sampleOf(name), role),
    once: true,
  })),
];
