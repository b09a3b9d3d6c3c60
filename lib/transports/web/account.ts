// The dashboard's door to what belongs to a person rather than to a workspace.
import { headers } from "next/headers";
import { cache } from "react";
import type { AccountAction } from "../accounts";
import { currentSession } from "./auth";
import { greenroom } from "./services";

/** Null when signed out. Unlike `currentSeats`, it also knows a person who has no workspace. */
export const currentProfile = cache(async () => greenroom().profileOf(await currentSession()));

export const askAccount = async <Name extends AccountAction>(name: Name, input: unknown) =>
  greenroom().actOnAccount(name, input, await headers(), await currentSession());
