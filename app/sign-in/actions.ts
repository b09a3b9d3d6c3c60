"use server";

import type { Answer } from "@/lib/transports/answer";
import { signIn, SignInRefused, signOut } from "@/lib/transports/web/auth";
import { ownPath } from "./own-path";

export async function signInWithPassword(given: { email: string; password: string }): Promise<Answer<null>> {
  try {
    await signIn("credentials", { email: given.email, password: given.password, redirect: false, redirectTo: "/" });
    return { ok: true, result: null };
  } catch (error) {
    if (!(error instanceof SignInRefused)) throw error;
    return { ok: false, error: error.refusal };
  }
}

export async function signInWithProvider(next: string): Promise<never> {
  return signIn("sso", { redirectTo: ownPath(next) });
}

export async function signOutAndReturn(next: string): Promise<never> {
  return signOut({ redirectTo: ownPath(next) });
}

export async function signOutHere() {
  await signOutAndReturn("/sign-in");
}
