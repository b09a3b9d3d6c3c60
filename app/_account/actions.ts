"use server";

import { redirect } from "next/navigation";
import { signInWithPassword, signOutHere } from "@/app/sign-in/actions";
import { pagesOf } from "@/lib/links";
import type { Answer } from "@/lib/transports/answer";
import { askAccount } from "@/lib/transports/web/account";

function enter(answer: Answer<{ teamId: string }>) {
  if (answer.ok) redirect(pagesOf(answer.result.teamId).overview);
  return answer;
}

/** Setting a password ends every session, so the browser that set it gets a new one. */
async function signInAfter<Result extends { email: string }>(answer: Answer<Result>, password: string) {
  if (answer.ok) await signInWithPassword({ email: answer.result.email, password });
  return answer;
}

export async function updateProfile(input: { name: string }) {
  return askAccount("updateProfile", input);
}

export async function changePassword(input: { currentPassword: string; password: string }) {
  return signInAfter(await askAccount("changePassword", input), input.password);
}

export async function signOutEverywhere() {
  const answer = await askAccount("signOutEverywhere", {});
  if (answer.ok) await signOutHere();
  return answer;
}

export async function requestReset(input: { email: string }) {
  return askAccount("requestReset", input);
}

export async function resetPassword(input: { token: string; password: string }) {
  const answer = await signInAfter(await askAccount("resetPassword", input), input.password);
  if (answer.ok) redirect("/");
  return answer;
}

export async function createWorkspace(input: { name: string; timeZone: string }) {
  return enter(await askAccount("createOwnWorkspace", input));
}

export async function createSampleWorkspace(timeZone: string) {
  return enter(await askAccount("createSampleWorkspace", timeZone));
}

export async function acceptInvitation(input: { token: string } | { invitationId: string }) {
  return enter(await askAccount("acceptInvitation", input));
}

export async function acceptWithNewAccount(input: { token: string; name: string; password: string }) {
  return enter(await signInAfter(await askAccount("acceptWithNewAccount", input), input.password));
}
