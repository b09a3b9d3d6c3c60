import { describeAuthorization } from "@/lib/access/oauth/authorization";
import { createFirstOwner, setupState } from "@/lib/access/accounts/first-owner";
import type { Session } from "@/lib/access/accounts/users";
import { type Seat, seatsOfPerson } from "@/lib/access/seat";
import { type ErrorBody, Refusal } from "@/lib/errors";
import { isDatabaseUp } from "@/lib/health";
import { asRefusal, invoke } from "@/lib/operations/invoke";
import { ACCOUNT_ACTIONS, type AccountAction, type AccountResult, accountServices } from "./accounts";
import { serveActivityExport, serveEvidenceFile, serveTestReport, serveTrendsExport } from "./downloads";
import { jsonResponse, originOf } from "./http";
import { serveMcp } from "./mcp";
import { serveOAuth } from "./oauth";
import { openApiDocument } from "./openapi";
import { serveRest } from "./rest";
import { serveRunEvents } from "./run-events";
import { serveUpload } from "./uploads";

export type Answer<Result> = { ok: true; result: Result } | { ok: false; error: ErrorBody };

type RequestHeaders = Pick<Headers, "get">;

/** A refusal crosses to the pages as data, because they hold another copy of its class. */
async function answer<Result>(work: () => Promise<Result>): Promise<Answer<Result>> {
  try {
    return { ok: true, result: await work() };
  } catch (error) {
    return { ok: false, error: asRefusal(error).toJSON() };
  }
}

/** All that the pages and route handlers can ask of the server. See web/services.ts. */
export const services = {
  serveMcp,
  serveRest,
  serveRunEvents,
  serveOAuth,
  describeAuthorization: (query: string, seats: Seat[]) => answer(() => describeAuthorization(query, seats)),
  serveOpenApi: () => jsonResponse(openApiDocument()),
  serveHealth: () =>
    isDatabaseUp().then((up) => jsonResponse({ status: up ? "ok" : "the database is away" }, up ? 200 : 503)),
  serveActivityExport,
  serveTestReport,
  serveTrendsExport,
  serveUpload,
  serveEvidenceFile,
  ...accountServices,
  actOnAccount: <Name extends AccountAction>(
    name: Name,
    input: unknown,
    headers: RequestHeaders,
    session: Session | null,
  ) =>
    answer<unknown>(() => ACCOUNT_ACTIONS[name](input, originOf(headers, "dashboard"), session)) as Promise<
      Answer<AccountResult<Name>>
    >,
  seatsOfPerson,
  setupState,
  createFirstOwner: (input: unknown, headers: RequestHeaders) =>
    answer(() => createFirstOwner(input, originOf(headers, "dashboard"))),
  invokeAsPerson: (seats: Seat[], headers: RequestHeaders, name: string, args: unknown) =>
    answer(() => {
      if (seats.length === 0) throw new Refusal("UNAUTHENTICATED", "You are signed out.", "Sign in again.");
      const origin = originOf(headers, "dashboard");
      return invoke(
        seats.map((seat) => ({ ...seat, ...origin })),
        name,
        args,
      );
    }),
};

export type Services = typeof services;
