import type { Seat } from "@/lib/access/seat";
import { type ErrorBody, Refusal } from "@/lib/errors";
import { asRefusal, invoke } from "@/lib/operations/invoke";
import { originOf } from "./http";

export type Answer<Result> = { ok: true; result: Result } | { ok: false; error: ErrorBody };

export type RequestHeaders = Pick<Headers, "get">;

/** A refusal crosses to the pages as data, because they hold another copy of its class. */
export async function answer<Result>(work: () => Promise<Result>): Promise<Answer<Result>> {
  try {
    return { ok: true, result: await work() };
  } catch (error) {
    return { ok: false, error: asRefusal(error).toJSON() };
  }
}

export function invokeAsPerson(seats: Seat[], headers: RequestHeaders, name: string, args: unknown) {
  if (seats.length === 0) throw new Refusal("UNAUTHENTICATED", "You are signed out.", "Sign in again.");
  const origin = originOf(headers, "dashboard");
  return invoke(
    seats.map((seat) => ({ ...seat, ...origin })),
    name,
    args,
  );
}
