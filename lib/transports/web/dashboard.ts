// The dashboard's door, for server components. Client components call `act` in actions.ts.
import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { InputOf, OperationName, ResultOf } from "@/lib/operations/catalogue";
import type { Answer } from "../answer";
import { currentSession } from "./auth";
import { greenroom } from "./services";

/** The signed-in person's seats, read once for each request. */
export const currentSeats = cache(async () => {
  const session = await currentSession();
  return session ? greenroom().seatsOfPerson(session.userId, session.sessionVersion) : [];
});

export async function seatIn(teamId: string) {
  const seats = await currentSeats();
  if (seats.length === 0) redirect("/sign-in");
  return seats.find(({ workspace }) => workspace.id === teamId) ?? notFound();
}

export async function ask<Name extends OperationName>(name: Name, input: InputOf<Name>) {
  return (await greenroom().invokeAsPerson(await currentSeats(), await headers(), name, input)) as Answer<
    ResultOf<Name>
  >;
}

/** For what a page cannot do without: a refusal becomes the sign-in page, the not-found page or the error page. */
export async function load<Name extends OperationName>(name: Name, input: InputOf<Name>) {
  const answer = await ask(name, input);
  if (answer.ok) return answer.result;
  if (answer.error.code === "UNAUTHENTICATED") redirect("/sign-in");
  if (["NOT_FOUND", "INVALID_INPUT", "PERMISSION_DENIED"].includes(answer.error.code)) notFound();
  throw new Error(answer.error.message);
}
