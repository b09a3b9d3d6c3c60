// The gate's part in secrets: who may use them, and opening them for one call.
import { and, eq, inArray } from "drizzle-orm";
import { secrets } from "@/db/schema/secrets";
import { inWorkspace } from "@/db/workspace";
import { settingsLink } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { StepFailure } from "@/lib/engine/failure";
import type { SecretRef } from "@/lib/engine/host";
import { maskFor } from "@/lib/secrets/mask";
import { unseal } from "@/lib/secrets/seal";
import { endpointOf, listsHost } from "./outbound/host-list";

export type StoredSecret = typeof secrets.$inferSelect;

const written = ({ root, name }: SecretRef) => `$${root}.${name}`;

export function permitSecrets(seat: Seat, [first]: readonly SecretRef[]) {
  if (!first || !seat.connection || seat.connection.allowSecrets) return;
  throw new StepFailure(
    "MCP_TEST_SECRETS_REFUSED",
    `This step uses ${written(first)}, and this connection's tests may not use secrets.`,
    {
      hint: `An admin can turn on "Allow tests to use workspace secrets" at ${settingsLink(seat)}`,
    },
  );
}

/** Still sealed, and in the order asked for. */
export async function loadSecrets(workspaceId: string, refs: readonly SecretRef[]): Promise<StoredSecret[]> {
  if (refs.length === 0) return [];
  const named = and(
    eq(secrets.workspaceId, workspaceId),
    inArray(
      secrets.name,
      refs.map(({ name }) => name),
    ),
  );
  const rows = await inWorkspace(workspaceId, (tx) => tx.select().from(secrets).where(named));
  return refs.map((ref) => {
    const row = rows.find((candidate) => written(candidate) === written(ref));
    if (row) return row;
    const [noun, page] = ref.root === "key" ? ["integration or credential", "Integrations"] : ["secret", "Secrets"];
    throw new StepFailure("NOT_FOUND", `This workspace has no ${noun} named ${ref.name}.`, {
      hint: `An admin can add it in Team settings → ${page}.`,
    });
  });
}

export const maySendTo = (stored: StoredSecret[], url: URL) =>
  stored.every(({ hosts }) => listsHost(hosts, endpointOf(url)));

export function openSecrets(stored: StoredSecret[]) {
  const opened = stored.map((secret) => ({ ...secret, value: unseal(secret) }));
  return {
    valueOf: (ref: SecretRef) => opened.find((secret) => written(secret) === written(ref))?.value ?? "",
    mask: maskFor(opened),
  };
}
