import { hash, randomBytes } from "node:crypto";
import { v7 as uuid } from "uuid";
import type { Transaction } from "@/db/client";
import { connections, tokens } from "@/db/schema/connections";
import { LIMITS } from "@/lib/limits";

/** A token is 256 random bits, so a quick hash is as safe as a slow one. */
export const hashToken = (token: string) => hash("sha256", token, "base64url");

type NewConnection = Omit<typeof connections.$inferInsert, "id" | "grantId" | "responseBytes"> & {
  responseBytes?: number;
};

/** Makes a connection and its token. The token is returned here and never again. */
export async function issueToken(tx: Transaction, connection: NewConnection) {
  const [connectionId, grantId] = [uuid(), uuid()];
  const token = `gr_${randomBytes(32).toString("base64url")}`;
  const responseBytes = connection.responseBytes ?? LIMITS.defaultResponseBytes;
  await tx.insert(connections).values({ ...connection, id: connectionId, grantId, responseBytes });
  await tx.insert(tokens).values({ hash: hashToken(token), grantId });
  return { connectionId, token };
}
