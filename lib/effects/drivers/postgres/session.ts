// One connection to a workspace's own database. It is never shared, so nothing that a statement sets outlives it.
import type { Duplex } from "node:stream";
import pg from "pg";
import { StepFailure } from "@/lib/engine/failure";
import { type Settings, settingsAs } from "@/lib/integrations/settings";
import type { Json, JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import type { Call } from "../../driver";
import { networkFailure, resolveAllowed } from "../../outbound";
import { responseTooLarge } from "../../outbound/failures";
import { guardedSocket, tlsFor } from "../../outbound/socket";
import { CHECK_SETTINGS, quoted } from "../service";
import { parserFor } from "./values";

const CANCEL_REQUEST = 80877102;
const CANCEL_MS = 5000;
const splitArray = pg.types.getTypeParser(1009 as Parameters<typeof pg.types.getTypeParser>[0]) as (
  text: string,
) => string[];

const HINTS: [sqlState: RegExp, hint: string][] = [
  [/^25006$/, "A query only reads. Use integration/postgres/execute to change data."],
  [/^(28|3D)/, CHECK_SETTINGS],
  [/^(42P01|42703)$/, "list_database_tables gives the tables and columns."],
  [/^(42601|08P01|42P02)$/, "Give one statement, with one value in parameters for each of $1, $2 and so on."],
];

/** Every option is given, and the rest left out of the greeting, so that none comes from this server's environment. */
class Client extends pg.Client {
  declare processID: number | null;
  declare secretKey: number;

  constructor(address: string, port: number, settings: Settings<"postgres">, password: string) {
    const { user, database, tls } = settings;
    const ssl = tls !== "none" && tlsFor(settings);
    super({ host: address, port, user, database, password: () => password, ssl, sslnegotiation: "postgres" });
  }

  getStartupConf() {
    return { user: this.user, database: this.database, application_name: "Greenroom" };
  }
}

/** Stops reading at the limit, and keeps an answer that the parser chokes on from ending this process. */
function watch(stream: Duplex, host: string, fail: (error: unknown) => void) {
  const emit = stream.emit.bind(stream);
  let size = 0;
  stream.emit = (event: string | symbol, ...args: unknown[]) => {
    if (event !== "data") return emit(event, ...args);
    try {
      if ((size += (args[0] as Buffer).length) > LIMITS.responseBodyBytes) {
        throw responseTooLarge(host, LIMITS.responseBodyBytes);
      }
      return emit(event, ...args);
    } catch (error) {
      fail(error);
      return true;
    }
  };
}

/** Closing the connection rolls the transaction back, but only this stops a statement that is still at work. */
async function cancel({ processID, secretKey, port }: Client, host: string) {
  if (processID === null) return;
  const request = Buffer.alloc(16);
  [request.length, CANCEL_REQUEST, processID, secretKey].forEach((word, index) =>
    request.writeInt32BE(word, index * 4),
  );
  (await guardedSocket({ host, port }, AbortSignal.timeout(CANCEL_MS))).end(request);
}

function failureOf(error: unknown, host: string, call: Call): StepFailure {
  if (error instanceof pg.DatabaseError) {
    const hint = HINTS.find(([state]) => state.test(error.code ?? ""))?.[1] ?? (error.hint && quoted(error.hint, call));
    const message = `PostgreSQL answered: ${quoted(error.message, call)} (${quoted(error.code ?? "", call)}).`;
    return new StepFailure("SERVICE_ERROR", message, { hint });
  }
  const said = error instanceof Error ? error.message : "";
  const reason = /not support SSL/.test(said) ? "does not offer TLS" : /^SASL/.test(said) && "refused the login";
  if (reason) return new StepFailure("CONNECTION_FAILED", `${host} ${reason}.`, { hint: CHECK_SETTINGS });
  return networkFailure(error, host);
}

function rowsOf({ fields, rows }: pg.QueryArrayResult<Json[]>): JsonObject[] {
  const names = fields.map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice === undefined) return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i] ?? null])));
  throw new StepFailure("SERVICE_ERROR", `The result has two columns named "${twice}", so one would be lost.`, {
    hint: "Give each its own name with AS.",
  });
}

/** Runs one statement in a transaction of its own. On any failure before the commit, nothing has changed. */
export async function runStatement(call: Call, access: "read only" | "read write", text: string, values: Json[] = []) {
  const settings = settingsAs("postgres", call.settings);
  const { host, port = 5432 } = settings;
  const client = new Client(await resolveAllowed(host, port), port, settings, call.credential);
  const { connection } = client;
  call.signal.throwIfAborted();

  let broken: { error: unknown } | undefined;
  function fail(error: unknown) {
    if (broken) return;
    broken = { error };
    connection.stream.destroy();
    cancel(client, host).catch(() => {});
  }
  const abort = () => fail(call.signal.reason);
  call.signal.addEventListener("abort", abort);
  client.on("error", () => {});
  watch(connection.stream, host, fail);
  connection.once("sslconnect", () => watch(connection.stream, host, fail));
  let rowCount = 0;
  connection.on("dataRow", () => {
    if (++rowCount <= LIMITS.queryRows) return;
    throw new StepFailure("LIMIT_EXCEEDED", `The statement gives more than ${LIMITS.queryRows} rows.`, {
      hint: "Ask for fewer, with WHERE or LIMIT.",
    });
  });

  let committing = false;
  try {
    await client.connect();
    // A login that is read-only by default stays so: only "read only" is ever asked for.
    await client.query(
      `begin ${access === "read only" ? access : ""}; set local datestyle = iso; set local extra_float_digits = 3;` +
        `set local statement_timeout = '${LIMITS.maxStepSeconds}s'`,
    );
    // The extended protocol takes one statement only, so none can follow a COMMIT out of the transaction.
    const types = { getTypeParser: (id: number) => parserFor(id, splitArray) };
    const statement = { text, values, types, rowMode: "array", queryMode: "extended" } as const;
    const result = await client.query<Json[]>(statement);
    const output = { rows: rowsOf(result), rowCount: result.rowCount ?? result.rows.length };
    committing = access === "read write";
    await client.query(committing ? "commit" : "rollback");
    return output;
  } catch (error) {
    call.signal.throwIfAborted();
    if (!committing || error instanceof pg.DatabaseError) throw failureOf(broken?.error ?? error, host, call);
    throw new StepFailure("OUTCOME_UNKNOWN", `The connection to ${host} broke during the commit.`, {
      hint: "Check in the database whether the change was made before you run this again.",
    });
  } finally {
    call.signal.removeEventListener("abort", abort);
    void client.end().catch(() => {});
    setTimeout(() => connection.stream.destroy(), CANCEL_MS).unref();
  }
}
