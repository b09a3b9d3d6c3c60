import { describeAuthorization } from "@/lib/access/oauth/authorization";
import { createFirstOwner, setupState } from "@/lib/access/accounts/first-owner";
import type { Session } from "@/lib/access/accounts/users";
import { type Seat, seatsOfPerson } from "@/lib/access/seat";
import { isDatabaseUp } from "@/lib/health";
import { ACCOUNT_ACTIONS, type AccountAction, type AccountResult, accountServices } from "./accounts";
import { answer, type Answer, invokeAsPerson, type RequestHeaders } from "./answer";
import { serveActivityExport, serveEvidenceFile, serveTestReport, serveTrendsExport } from "./downloads";
import { jsonResponse, originOf } from "./http";
import { serveMcp } from "./mcp";
import { serveOAuth } from "./oauth";
import { openApiDocument } from "./openapi";
import { serveRead } from "./reads";
import { serveRest } from "./rest";
import { serveRunEvents } from "./run-events";
import { serveUpload } from "./uploads";

/** All that the pages and route handlers can ask of the server. See web/services.ts. */
export const services = {
  serveMcp,
  serveRest,
  serveRead,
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
    answer(() => invokeAsPerson(seats, headers, name, args)),
};

export type Services = typeof services;
