"use server";

import { CredentialsSignin } from "next-auth";
import type { Answer } from "@/lib/transports/services";
import { signIn, signOut } from "@/lib/transports/web/auth";

export async function signInWithPassword(given: { email: string; password: string }): Promise<Answer<null>> {
  try {
    await signIn("credentials", { email: given.email, password: given.password, redirect: false, redirectTo: "/" });
    return { ok: true, result: null };
  } catch (error) {
    if (!(error instanceof CredentialsSignin)) throw error;
    const message = "That email and password do not match.";
    return { ok: false, error: { code: "UNAUTHENTICATED", message, hint: "Check both and try again." } };
  }
}

export async function signOutHere() {
  await signOut({ redirectTo: "/sign-in" });
}
