import { randomUUID } from "node:crypto";
import { sqlStateOf } from "@/db/client";
import { may, requirePermission } from "@/lib/access/permissions";
import type { Caller } from "@/lib/access/seat";
import { recordRefusal } from "@/lib/activity/refusals";
import { Refusal } from "@/lib/errors";
import { telemetry } from "@/lib/telemetry";
import { isJsonObject } from "@/lib/json";
import { log } from "@/lib/log";
import { nearest } from "@/lib/nearest";
import { parseArguments } from "./arguments";
import { OPERATIONS } from "./catalogue";
import type { Context, Operation } from "./define";

const BY_NAME = new Map<string, Operation>(OPERATIONS.map((operation) => [operation.name, operation]));

const opensTo = (operation: Operation, { door }: Caller) => door !== "mcp" || operation.toolset !== "admin";

/** What these seats may call. Listing and enforcing use the same two rules. */
export const callableBy = (seats: Caller[]): Operation[] =>
  OPERATIONS.filter((operation) => seats.some((seat) => opensTo(operation, seat) && may(seat, operation.permission)));

function find(name: string, seats: Caller[]) {
  const operation = BY_NAME.get(name);
  if (operation) return operation;
  const guess = nearest(
    name,
    callableBy(seats).map((known) => known.name),
  );
  throw new Refusal("NOT_FOUND", `There is no tool named "${name.slice(0, 80)}".`, `Did you mean ${guess}?`);
}

export const onlyReads = (name: string) => BY_NAME.get(name)?.action === null;

export const envelopeOf = (name: string) => BY_NAME.get(name)?.envelope;

function chooseSeat(operation: Operation, seats: Caller[], args: unknown): Caller {
  const teamId = isJsonObject(args)
    ? (args.teamId ?? ("org" in operation.input.shape ? args.org : undefined))
    : undefined;
  const hint = "list_teams gives the ID of each workspace that you reach.";
  if (typeof teamId === "string") {
    const named = seats.find(({ workspace }) => workspace.id === teamId.toLowerCase());
    if (!named)
      throw new Refusal("NOT_FOUND", `You reach no workspace with the teamId "${teamId.slice(0, 80)}".`, hint);
    return named;
  }
  if (seats[0] && (seats.length === 1 || operation.spansWorkspaces)) return seats[0];
  throw new Refusal("INVALID_INPUT", "teamId: Required, because this connection spans several workspaces.", hint);
}

/** Any error as the caller may see it. What we did not foresee is logged, and only its request's ID goes out. */
export function asRefusal(error: unknown, requestId: string = randomUUID()): Refusal {
  if (error instanceof Refusal) return error;
  if (sqlStateOf(error) === "22021") {
    return new Refusal(
      "INVALID_INPUT",
      "An argument holds a NUL character, which cannot be stored there.",
      "Remove it and try again.",
    );
  }
  log.error({ err: error, requestId }, "A call failed.");
  return new Refusal(
    "INTERNAL_ERROR",
    "Greenroom could not complete this call.",
    `Try again, with the same idempotencyKey if the call has one. The server's log has the cause, under ${requestId}.`,
  );
}

/** Every call, through every door: who is calling, may they, parse the input, run, log. Rejects only with a Refusal. */
export const invoke = async (seats: Caller[], name: string, args: unknown, onRun?: Context["onRun"]) =>
  invokeOperation(seats, find(name, seats), args, onRun);

/** The same for an operation with a route of its own, such as one that answers with a file. */
export async function invokeOperation(
  seats: Caller[],
  operation: Operation,
  args: unknown,
  onRun?: Context["onRun"],
): Promise<Record<string, unknown>> {
  const { name } = operation;
  let caller = seats.length === 1 ? seats[0] : undefined;
  try {
    caller = chooseSeat(operation, seats, args);
    if (!opensTo(operation, caller)) {
      throw new Refusal(
        "PERMISSION_DENIED",
        `${name} is never open to MCP clients.`,
        "An admin can do it in the dashboard, or over REST with an Admin token.",
      );
    }
    requirePermission(caller, operation.permission, name);
    const result = await operation.perform({ caller, seats, callableBy, onRun }, parseArguments(operation, args));
    telemetry.emit("call", { tool: name, door: caller.door, code: "OK" });
    return result;
  } catch (error) {
    const refusal = asRefusal(error, caller?.requestId);
    telemetry.emit("call", { tool: name, door: caller?.door, code: refusal.code });
    // A person's typo in a form or a stale link is no event for the log.
    const isSlip = caller?.door === "dashboard" && (refusal.code === "INVALID_INPUT" || refusal.code === "NOT_FOUND");
    if (caller && !isSlip && refusal.code !== "INTERNAL_ERROR") {
      const attempt = operation.title.replace(/^./, (first) => first.toLowerCase());
      await recordRefusal(caller, { action: operation.action ?? "tools.called", tool: name, attempt, args }, refusal);
    }
    throw refusal;
  }
}
