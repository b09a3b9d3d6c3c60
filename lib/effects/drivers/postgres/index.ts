import { StepFailure } from "@/lib/engine/failure";
import { settingsAs } from "@/lib/integrations/settings";
import type { JsonObject } from "@/lib/json";
import type { StatementParams } from "@/lib/steps/integration/postgres";
import type { QueryTriggerParams } from "@/lib/steps/trigger/query";
import type { Driver } from "../../driver";
import { integrationOf, type Named } from "../service";
import type * as session from "./session";

const run: typeof session.runStatement = async (...args) => (await import("./session")).runStatement(...args);

const integration = integrationOf("postgres");

/** A read-only transaction can still call a function that acts, so only an admin's word on the login makes a read. */
const isReadOnly = (settings: JsonObject) => settingsAs("postgres", settings).readOnly;

export const postgresQuery: Driver<StatementParams> = {
  effect: (_params, settings) => (isReadOnly(settings) ? "read" : "write"),
  integration,
  perform: async ({ sql, parameters }, call) => ({ output: await run(call, "read only", sql, parameters) }),
};

function requireWritable({ integration: name }: Named, { settings }: { settings: JsonObject }) {
  if (!isReadOnly(settings)) return;
  throw new StepFailure("INVALID_PARAMS", `${name} is marked read-only, so it cannot be used to change data.`, {
    hint: "Use an integration whose login may write.",
  });
}

export const postgresExecute: Driver<StatementParams> = {
  effect: "write",
  integration,
  rehearse: requireWritable,
  async perform(params, call) {
    requireWritable(params, call);
    return { output: await run(call, "read write", params.sql, params.parameters) };
  },
};

export const postgresNewRows: Driver<QueryTriggerParams & { limit: number; offset: number }> = {
  effect: "read",
  integration,
  async perform({ integration: name, sql, parameters, idColumn = "id", orderColumn = idColumn, limit, offset }, call) {
    if (!isReadOnly(call.settings)) {
      throw new StepFailure("INVALID_PARAMS", `A trigger needs a read-only login, and ${name} is not marked as one.`, {
        hint: "An admin can mark a login that cannot write in Team settings → Integrations.",
      });
    }
    const { escapeIdentifier } = await import("pg");
    const query = sql.endsWith(";") ? sql.slice(0, -1) : sql;
    const order = [orderColumn, idColumn].map((column) => `found.${escapeIdentifier(column)} desc nulls last`);
    const newest = `select * from (\n${query}\n) as found order by ${order.join()} limit ${Math.trunc(limit)} offset ${Math.trunc(offset)}`;
    const { rows } = await run(call, "read only", newest, parameters);
    return { output: { events: rows.map((row) => ({ row })) } };
  },
};

const TABLES = `
  select * from (
    select format('%I.%I', n.nspname, c.relname) collate "C" as name,
      case when c.relkind in ('v', 'm') then 'view' else 'table' end as kind, c.oid
    from pg_class c join pg_namespace n on n.oid = c.relnamespace
    where c.relkind in ('r', 'p', 'v', 'm', 'f') and not c.relispartition
      and n.nspname <> 'information_schema' and n.nspname !~ '^pg_'
      and has_schema_privilege(n.oid, 'usage') and has_any_column_privilege(c.oid, 'select, insert, update')
  ) as visible where name > $1 and strpos(lower(name), lower($2)) > 0 order by name limit $3`;

const WITH_COLUMNS = `
  select name, kind, (
    select coalesce(json_agg(json_build_object(
      'name', attname, 'type', format_type(atttypid, atttypmod), 'nullable', not attnotnull,
      'primaryKey', exists (select from pg_index where indrelid = attrelid and indisprimary and attnum = any (indkey))
    ) order by attnum), '[]')
    from pg_attribute
    where attrelid = t.oid and attnum > 0 and not attisdropped
      and has_column_privilege(attrelid, attnum, 'select, insert, update')
  ) as columns from (${TABLES}) as t order by name`;

/** The statement is ours, so it is a read on any login. */
export const postgresTables: Driver<Named & { after: string; search: string; limit: number }> = {
  effect: "read",
  integration,
  perform: async ({ after, search, limit }, call) => ({
    output: (await run(call, "read only", WITH_COLUMNS, [after, search, limit])).rows,
  }),
};

const LOGIN = `
  select current_setting('server_version') as version, exists (
    select from pg_class c join pg_namespace n on n.oid = c.relnamespace
    where c.relkind in ('r', 'p') and n.nspname <> 'information_schema' and n.nspname !~ '^pg_'
      and has_table_privilege(c.oid, 'insert, update, delete, truncate')
  ) or current_setting('is_superuser') = 'on' as writes`;

export const postgresCheck: Driver<Named> = {
  effect: "read",
  integration,
  async perform(_params, call) {
    const [{ version, writes } = {}] = (await run(call, "read only", LOGIN)).rows;
    const message = "This login is marked read-only, but it has the right to change data. Use one that has not.";
    return {
      output: `Signed in to PostgreSQL ${String(version).split(" ")[0]}.`,
      warnings: writes && isReadOnly(call.settings) ? [{ code: "LOGIN_CAN_WRITE", message }] : [],
    };
  },
};
