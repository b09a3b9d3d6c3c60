// Drizzle builds a query's text on every call. These build it once, for statements that every run sends.
import {
  type Column,
  fillPlaceholders,
  getTableColumns,
  type InferColumnsDataTypes,
  type SQLWrapper,
  sql,
} from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { PgDialect, type PgTable } from "drizzle-orm/pg-core";
import type { Row } from "postgres";
import { CASING, type Database, systemDb } from "./client";
import type { Statement } from "./workspace";

const dialect = new PgDialect({ casing: CASING });

/** A prepared statement whose `sql.placeholder`s are filled by name. */
export function statement<Values extends Record<string, unknown>>(query: SQLWrapper) {
  const { sql: text, params } = dialect.sqlToQuery(query.getSQL());
  return (values: Values): Statement =>
    systemDb().$client.unsafe(text, fillPlaceholders(params, values) as never[], { prepare: true });
}

/** For a Drizzle query, which belongs to the database that was open when it was prepared. */
export function preparedOnce<Query>(prepare: (db: Database) => Query) {
  let made: { db: Database; query: Query } | undefined;
  return () => {
    const db = systemDb();
    if (made?.db !== db) made = { db, query: prepare(db) };
    return made.query;
  };
}

function driverValues(columns: Record<string, Column>, row: object) {
  const values: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(row))
    values[key] = value === null ? null : columns[key]?.mapToDriverValue(value);
  return values;
}

/** An insert whose rows travel as one JSON value, which is several times quicker for thousands. All have the same keys. */
export function insertMany<Table extends PgTable>(table: Table, rows: Table["$inferInsert"][]) {
  const columns: Record<string, Column> = getTableColumns(table);
  const keys = Object.keys(rows[0] ?? {});
  const names = sql.raw(keys.map((key) => `"${toSnakeCase(key)}"`).join());
  const typed = sql.raw(keys.map((key) => `"${key}" ${columns[key]?.getSQLType()}`).join());
  const json = JSON.stringify(rows.map((row) => driverValues(columns, row)));
  return sql`insert into ${table} (${names}) select * from json_to_recordset(${json}::text::json) as given (${typed})`;
}

/** Inserts one row. Every row must have the same keys as the first. */
export function insertStatement<Table extends PgTable>(table: Table) {
  const columns: Record<string, Column> = getTableColumns(table);
  let prepared: ReturnType<typeof statement> | undefined;
  return (row: Table["$inferInsert"]): Statement => {
    if (!prepared) {
      const placeholders = Object.fromEntries(Object.keys(row).map((key) => [key, sql`${sql.placeholder(key)}`]));
      prepared = statement(systemDb().insert<PgTable>(table).values(placeholders));
    }
    return prepared(driverValues(columns, row));
  };
}

/** The select list for some columns, and the reader that turns a raw row into their typed values. */
export function selection<Columns extends Record<string, Column>>(columns: Columns) {
  const entries = Object.entries(columns);
  return {
    list: sql.join(
      entries.map(([key, column]) => sql`${column} as ${sql.identifier(key)}`),
      sql`, `,
    ),
    read(row: Row) {
      const values: Record<string, unknown> = {};
      for (const [key, column] of entries) values[key] = row[key] === null ? null : column.mapFromDriverValue(row[key]);
      return values as InferColumnsDataTypes<Columns>;
    },
  };
}
