// The services behind the pages, in this process and on a real database: for rules with too many cases for a browser.
import { inject } from "vitest";
import { openDatabase } from "@/db/client";
import { flushRefusals } from "@/lib/activity/refusals";
import { ADDRESS_HEADER } from "@/lib/transports/http";
import { services } from "@/lib/transports/services";
import { environmentFor, testDatabase } from "./greenroom";

export const NEW_PASSWORD = "another password for tests";

export const tokenOf = (link) => new URL(link).searchParams.get("token");

function resultOf({ result, error }) {
  if (error) throw Object.assign(new Error(error.message), error);
  return result;
}

/** Each outcome as "ok" or the refusal's code, sorted. */
export const outcomesOf = async (calls) =>
  (await Promise.allSettled(calls)).map(({ reason }) => reason?.code ?? "ok").sort();

/** One browser. `address` is only what the server is told of it. */
export function visitor(session = null, address = "192.0.2.1") {
  const headers = new Headers({ [ADDRESS_HEADER]: address });
  const seats = async () => (session ? services.seatsOfPerson(session.userId, session.sessionVersion) : []);
  const account = async (name, input = {}) => resultOf(await services.actOnAccount(name, input, headers, session));
  return {
    session,
    seats,
    account,
    call: async (name, args = {}) => resultOf(await services.invokeAsPerson(await seats(), headers, name, args)),
    signIn: async (email, password) => visitor(await account("checkPassword", { email, password }), address),
    profile: () => services.profileOf(session),
  };
}

export async function rest(token, name, args = {}) {
  const init = { method: "POST", headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(args) };
  return resultOf(await (await services.serveRest(new Request("http://127.0.0.1/", init), name)).json());
}

/** Opens an invitation's link as someone with no account, and signs in. */
export async function joinAsNew(link, password = NEW_PASSWORD) {
  const { email } = await visitor().account("acceptWithNewAccount", { token: tokenOf(link), name: "Sample", password });
  return visitor().signIn(email, password);
}

export async function openDashboard(env = {}) {
  const database = await testDatabase();
  Object.assign(process.env, environmentFor(database, env));
  const close = await openDatabase(database);
  const teams = [...inject("fixtures").teams];
  return {
    close: () => flushRefusals().then(close),
    /** The next seeded workspace, with each of its people signed in. */
    workspace() {
      const { teamId, people } = teams.shift();
      const signedIn = (person) => ({ ...person, ...visitor({ userId: person.userId, sessionVersion: 1 }) });
      return { teamId, ...Object.fromEntries(Object.entries(people).map(([role, one]) => [role, signedIn(one)])) };
    },
  };
}
