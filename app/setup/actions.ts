"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { signInWithPassword } from "@/app/sign-in/actions";
import { pagesOf } from "@/lib/links";
import { greenroom } from "@/lib/transports/web/services";

type FirstOwner = Record<"token" | "name" | "email" | "password" | "workspace" | "timeZone", string>;

export async function setUp(owner: FirstOwner) {
  const created = await greenroom().createFirstOwner(owner, await headers());
  if (!created.ok) return created;
  await signInWithPassword(owner);
  redirect(pagesOf(created.result.teamId).overview);
}
