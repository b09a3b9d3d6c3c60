import { z } from "zod";
import { systemDb } from "@/db/client";
import { badRequest, readAuthorization } from "@/lib/access/oauth/authorization";
import { LIMITS } from "@/lib/limits";
import { defineTask } from "../define";
import { connectionSettings } from "./connections";
import { otherTeamIds, planGrant } from "./new-grant";

const { level, allowSecrets, dataStoreData } = connectionSettings.shape;

export const approveClient = defineTask({
  name: "approve_client",
  toolset: "admin",
  title: "Connect a client",
  description: "Answers an OAuth client's request on the consent page, and returns the address that takes it its code.",
  permission: "consent",
  action: "connections.created",
  input: {
    request: z.string().max(LIMITS.oauthBodyBytes).describe("The query that the client opened the consent page with."),
    level: level.exclude(["admin"]),
    allowSecrets,
    dataStoreData,
    otherTeamIds,
  },
  output: z.object({ returnTo: z.string() }),
  async handle(context, { request, ...wanted }) {
    const { client, problem, issueCode } = await readAuthorization(request, context.caller.user.id);
    if (problem) throw badRequest(problem.error_description);
    const names = { name: client.name, clientName: client.name };
    const { grantId, store } = await planGrant(context, "approve_client", { ...wanted, ...names, kind: "oauth" });
    return systemDb().transaction(async (tx) => {
      // First, while the transaction is in no workspace: clients and codes belong to none.
      const returnTo = await issueCode(tx, grantId);
      await store(tx);
      return { returnTo };
    });
  },
});
