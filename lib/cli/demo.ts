import { z } from "zod";
import { systemDb } from "@/db/client";
import { users } from "@/db/schema/tenants";
import { linkTo, SetupError } from "@/lib/config";
import { closeSandbox } from "@/lib/effects/sandbox";
import * as fields from "@/lib/fields";
import { pagesOf } from "@/lib/links";
import { fillWithSample, SAMPLE_NAME } from "@/lib/operations/sample/fill";
import { parseInput } from "@/lib/parse-input";
import { ownNewWorkspace } from "./owner";
import { withDatabase } from "./with-database";

async function firstUser() {
  const [user] = await systemDb().select().from(users).orderBy(users.createdAt).limit(1);
  if (!user) throw new SetupError("There is no user yet. Name the owner: greenroom demo --email you@example.com");
  return user.email;
}

export async function demo(options: unknown) {
  const given = parseInput(z.object({ email: fields.email.optional() }), options);
  await withDatabase(async () => {
    const email = given.email ?? (await firstUser());
    const { teamId } = await fillWithSample(await ownNewWorkspace({ name: SAMPLE_NAME }, email));
    console.log(`Created “${SAMPLE_NAME}” for ${email}. With greenroom serve running, open:`);
    console.log(linkTo(pagesOf(teamId).overview));
  }).finally(closeSandbox);
}
