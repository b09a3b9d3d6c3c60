// The gate's part in secrets: who may use them, and opening them for one call.
import { getTableColumns, sql } from "drizzle-orm";
import { secrets } from "@/db/schema/secrets";
import { selection, statement } from "@/db/statements";
import { batchInWorkspace } from "@/db/workspace";
import { settingsLink } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { StepFailure } from "@/lib/engine/failure";
import type { EffectRequest, SecretRef } from "@/lib/engine/host";
import { messageOf } from "@/lib/errors";
import { maskFor, type NamedSecret } from "@/lib/secrets/mask";
import { unseal } from "@/lib/secrets/seal";
import type { Ledger } from "./ledger";
import { endpointOf, listsHost } from "./outbound/host-list";

export type StoredSecret = typeof secrets.$inferSelect;

const written = ({ root, name }: SecretRef) => `$${root}.${name}`;

export const mayUseSecrets = ({ connection }: Seat) => !connection || connection.allowSecrets;

export function permitSecrets(seat: Seat, [first]: readonly SecretRef[]) {
  if (!first || mayUseSecrets(seat)) return;
  throw new StepFailure(
    "MCP_TEST_SECRETS_REFUSED",
    `This step uses ${written(first)}, and this connection's tests may not use secrets.`,
    {
      hint: `An admin can turn on "Allow tests to use workspace secrets" at ${settingsLink(seat)}`,
    },
  );
}

const columns = selection(getTableColumns(secrets));
const selectNamed = statement<{ workspaceId: string; names: string }>(sql`
  select ${columns.list} from ${secrets}
  where workspace_id = ${sql.placeholder("workspaceId")}
    and name = any(array(select json_array_elements_text(${sql.placeholder("names")}::text::json)))`);

/** Still sealed, and in the order asked for. */
export async function loadSecrets(workspaceId: string, refs: readonly SecretRef[]): Promise<StoredSecret[]> {
  if (refs.length === 0) return [];
  const names = JSON.stringify(refs.map(({ name }) => name).filter((name) => !/[\0\p{Cs}]/u.test(name)));
  const [found = []] = await batchInWorkspace(workspaceId, [selectNamed({ workspaceId, names })]);
  const rows = found.map((row) => columns.read(row) as StoredSecret);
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

/** What each run's templates have sent so far: a service may echo it to a later step that holds no secret. */
const sentByRun = new WeakMap<Ledger, NamedSecret[]>();

const distinctValues = (all: NamedSecret[]) => [...new Map(all.map((secret) => [secret.value, secret])).values()];

/** `mask` is undefined where there is nothing to hide. */
export function openSecrets(ledger: Ledger, stored: StoredSecret[], inTemplates: readonly SecretRef[]) {
  const opened = stored.map((secret) => ({ root: secret.root, name: secret.name, value: unseal(secret) }));
  const valueOf = (ref: SecretRef) => opened.find((secret) => written(secret) === written(ref))?.value ?? "";
  const sent = sentByRun.get(ledger) ?? [];
  const distinct = distinctValues([...opened, ...sent]);
  if (inTemplates.length > 0)
    sentByRun.set(
      ledger,
      distinctValues([...sent, ...inTemplates.map((ref) => ({ name: ref.name, value: valueOf(ref) }))]),
    );
  return { valueOf, hidden: distinct, mask: distinct.length > 0 ? maskFor(distinct) : undefined };
}

/** A resumed run does not send these again, but a service may still echo them. */
export async function recallSent(ledger: Ledger, refs: readonly SecretRef[]) {
  for (const ref of refs) {
    if (sentByRun.get(ledger)?.some(({ name }) => name === ref.name)) continue;
    try {
      openSecrets(ledger, await loadSecrets(ledger.workspaceId, [ref]), [ref]);
    } catch (error) {
      // A secret that has been deleted since must not change the course of the replay.
      if (!(error instanceof StepFailure)) throw error;
    }
  }
}

const TELLING_LENGTH = 5;

/** The params with the real values. A complaint about one may quote only a piece of it, which masking would miss. */
export function revealParams({ params, secrets: refs, reveal }: EffectRequest, valueOf: (ref: SecretRef) => string) {
  if (refs.length === 0) return params;
  try {
    return reveal(valueOf);
  } catch (error) {
    const said = messageOf(error);
    const values = refs.map(valueOf).join("\n");
    const quotes = Array.from({ length: said.length - TELLING_LENGTH + 1 }, (_, at) =>
      said.slice(at, at + TELLING_LENGTH),
    ).some((piece) => values.includes(piece));
    const message = `The value of ${refs.map(written).join(" or ")} does not fit its place in this step.`;
    throw new StepFailure("INVALID_PARAMS", quotes ? message : `${message} ${said}`, {
      hint: "Nothing was sent. An admin can check the value for a stray line break or a missing https://, and set it again.",
    });
  }
}
