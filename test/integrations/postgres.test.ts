import { once } from "node:events";
import { connect, createServer } from "node:net";
import { TLSSocket } from "node:tls";
import postgres from "postgres";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { noServer } from "../support/database";
import { startGreenroom, testDatabase } from "../support/greenroom";
import { chain, saveAndRun } from "../support/workflows";
import { certificate, CREDENTIAL, expectSafeguards, listen, pollOnce, workspaceWith } from "./support";

const step = (verb) => (sql, parameters?) => ({
  key: `integration/postgres/${verb}`,
  params: { integration: "DB", sql, ...(parameters && { parameters }) },
});
const [query, execute] = [step("query"), step("execute")];

describe.skipIf(noServer())("PostgreSQL", () => {
  let greenroom, sql, login, tls, servers, secured, garbled, reader, writer;
  const newTeam = (more = {}) => workspaceWith(greenroom, { name: "DB", type: "postgres", ...login, ...more });
  const orders = async () => (await sql`select count(*)::int from orders`)[0].count;

  beforeAll(async () => {
    const url = new URL((await testDatabase({ empty: true })).databaseUrl);
    const port = Number(url.port || 5432);
    sql = postgres(url.href, { max: 1 });
    await sql.unsafe(`
      create table orders (id serial primary key, note text not null);
      insert into orders (note) values ('first'), ('second'), ('third');
      create view "Open orders" as select note from orders`);
    const credential = url.password.length >= 8 ? url.password : CREDENTIAL;
    login = { host: url.hostname, port, user: url.username, database: url.pathname.slice(1), tls: "none", credential };

    tls = await certificate();
    const offersTls = createServer(async (socket) => {
      await once(socket, "data");
      socket.write("S");
      const [near, far] = [new TLSSocket(socket, { isServer: true, ...tls }), connect(port, url.hostname)];
      near
        .on("error", () => far.destroy())
        .pipe(far.on("error", () => near.destroy()))
        .pipe(near);
    });
    const unknownLogin = Buffer.from([82, 0, 0, 0, 8, 0, 0, 0, 99]);
    servers = [
      offersTls,
      createServer((socket) => socket.on("error", () => {}).once("data", () => socket.write(unknownLogin))),
    ];
    [secured, garbled] = await Promise.all(servers.map(listen));
    greenroom = await startGreenroom({
      allowHosts: [`${url.hostname}:${port}`, secured.host, garbled.host],
      env: { PGOPTIONS: "-c search_path=from_the_environment", PGREPLICATION: "database", TZ: "Asia/Tokyo" },
    });
    [reader, writer] = [await newTeam({ readOnly: true }), await newTeam()];
  });
  afterAll(() => Promise.all([greenroom.stop(), sql.end(), ...servers.map((server) => void server.close())]));

  test("preview and the secrets switch hold a change back", () =>
    expectSafeguards(writer, execute("insert into orders (note) values ($1)", ["new"]), orders));

  test("a query runs in preview only on a login that is marked read-only", async () => {
    const first = query("select note from orders where id = $1", ["{{ 1.id }}"]);
    const preview = { input: { id: 1 }, writeMode: "preview" };
    expect((await reader.run(first, preview)).output).toEqual({ rows: [{ note: "first" }], rowCount: 1 });
    expect((await writer.run(first, preview)).output).toMatchObject({ preview: true });
    expect((await reader.run(execute("delete from orders"), preview)).failure.message).toContain("marked read-only");
  });

  test.each([
    ["delete from orders", "read-only transaction"],
    ["with gone as (delete from orders returning id) select * from gone", "read-only transaction"],
    ["commit; delete from orders", "multiple commands"],
    ["do $$ begin commit; delete from orders; end $$", "invalid transaction termination"],
    ["select * from ordrs", 'relation "ordrs" does not exist'],
    ["select 1 as id, 2 as id", 'two columns named "id"'],
    ["select generate_series(1, 1000000000)", "more than 10000 rows"],
    ["select repeat('x', 20000000)", "larger than 2 MiB"],
  ])("a query fails and changes nothing: %s", async (statement, words) => {
    const before = await orders();
    expect((await reader.run(query(statement))).failure.message).toContain(words);
    expect(await orders()).toBe(before);
  });

  test("values are bound, and SQL takes no template", async () => {
    const note = "'); drop table orders; --";
    const insert = execute("insert into orders (note) values ($1) returning note", ["{{ 1.note }}"]);
    expect((await writer.run(insert, { input: { note } })).output).toEqual({ rows: [{ note }], rowCount: 1 });
    const mixed = query("select $1::int[] as list, $2::jsonb as object, $3::text as nothing", [[1, 2], { a: 1 }, null]);
    expect((await reader.run(mixed)).output.rows).toEqual([{ list: [1, 2], object: { a: 1 }, nothing: null }]);
    await expect(saveAndRun(reader.client, chain(query("select '{{ 1.note }}'")))).rejects.toThrow(
      "takes no templates",
    );
  });

  test("a change whose answer is over the limit is rolled back", async () => {
    const before = await orders();
    const { failure } = await writer.run(
      execute("insert into orders (note) select generate_series(1, 10001) returning id"),
    );
    expect([failure.code, await orders()]).toEqual(["LIMIT_EXCEEDED", before]);
  });

  test("values are kept exact", async () => {
    const expected = {
      "9007199254740993::bigint": "9007199254740993",
      "count(*)": 1,
      "19.90::numeric": "19.90",
      "0.1::float8 + 0.2": 0.30000000000000004,
      "'NaN'::float8": "NaN",
      "date '2030-01-02'": "2030-01-02",
      "timestamp '2030-01-02 03:04:05.123456'": "2030-01-02T03:04:05.123456",
      "array[1, null, 9007199254740993]": [1, null, "9007199254740993"],
      [`'{"big": 9007199254740993, "n": 1.50, "s": "1\\"2"}'::jsonb`]: { big: "9007199254740993", n: 1.5, s: '1"2' },
      true: true,
    };
    const columns = Object.keys(expected).map((value, index) => `${value} as c${index}`);
    const { output } = await reader.run(query(`select timestamptz '2030-01-02 03:04Z' as at, ${columns.join()}`));
    const { at, ...row } = output.rows[0];
    expect(Object.values(row)).toEqual(Object.values(expected));
    expect([at, Date.parse(at)]).toEqual([expect.stringMatching(/T.*[+-]\d\d:\d\d$/), Date.parse("2030-01-02T03:04Z")]);
  });

  test("a timeout stops the statement on the server", async () => {
    const { failure } = await writer.run({ ...execute("select pg_sleep(60)"), timeoutSeconds: 1 });
    expect(failure.code).toBe("STEP_TIMEOUT");
    const sleeping = () =>
      sql`select 1 from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'`;
    await expect.poll(async () => (await sleeping()).length).toBe(0);
  });

  test("TLS is verified against the name, and the size limit holds beneath it", async () => {
    const viaTls = { host: "localhost", port: secured.port, tls: "required", caCertificate: tls.cert };
    const { run, check } = await newTeam(viaTls);
    expect((await check()).ok).toBe(true);
    expect((await run(query("select repeat('x', 20000000)"))).failure.code).toBe("LIMIT_EXCEEDED");
    for (const wrong of [{ caCertificate: null }, { host: "127.0.0.1" }]) {
      expect((await (await newTeam({ ...viaTls, ...wrong })).check()).message).toContain("certificate is not trusted");
    }
  });

  test("a server that answers nonsense fails the step and no more, and an unlisted one is refused", async () => {
    const { run } = await newTeam({ host: "127.0.0.1", port: garbled.port });
    expect((await run(query("select 1"))).failure.code).toBe("CONNECTION_FAILED");
    const unlisted = await newTeam({ host: "127.0.0.1", port: Number(new URL(greenroom.url).port) });
    expect((await unlisted.run(query("select 1"))).failure.code).toBe("HOST_NOT_ALLOWED");
  });

  test("the query trigger starts on the newest row, and only on a login that is marked read-only", async () => {
    const params = { integration: "DB", sql: "select * from orders where id < $1;", parameters: [4] };
    const poll = ({ client }, more = {}) => pollOnce(client, "trigger/query", { ...params, ...more });
    expect(await poll(reader)).toEqual({ row: { id: 3, note: "third" } });
    await expect(poll(reader, { idColumn: "key" })).rejects.toThrow("key does not exist");
    await expect(poll(writer)).rejects.toThrow("needs a read-only login");
  });

  test("the connection test warns of a read-only mark on a login that can write", async () => {
    expect(await writer.check()).toMatchObject({ ok: true, warnings: [] });
    expect((await reader.check()).warnings).toEqual([expect.stringContaining("has the right to change data")]);
  });

  test("list_database_tables gives tables and columns, a page at a time", async () => {
    const list = (args) => writer.client.mcp("list_database_tables", { integration: "DB", ...args });
    const first = await list({ limit: 1 });
    expect(first.items).toMatchObject([{ name: 'public."Open orders"', kind: "view" }]);
    const columns = [
      { name: "id", type: "integer", nullable: false, primaryKey: true },
      { name: "note", type: "text", nullable: false, primaryKey: false },
    ];
    const items = [{ name: "public.orders", kind: "table", columns }];
    expect(await list({ cursor: first.nextCursor })).toEqual({
      status: "succeeded",
      failure: null,
      items,
      nextCursor: null,
    });
    expect((await list({ search: ".ORD" })).items).toEqual(items);
  });
});
