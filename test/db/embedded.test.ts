import fs from "node:fs";
import { join } from "node:path";
import { expect, inject, test, vi } from "vitest";
import { openDurable } from "@/db/embedded/durable";

const synced = vi.hoisted(() => []);
vi.mock("node:fs", async (original) => {
  const real = await original();
  return {
    ...real,
    fsyncSync: (descriptor) => (synced.push(real.fstatSync(descriptor).ino), real.fsyncSync(descriptor)),
  };
});

test("each commit on the embedded database syncs its log to disk before it returns", async () => {
  const folder = join(fs.mkdtempSync(join(inject("fixtures").scratch.root, "durable-")), "database");
  const db = await openDurable(folder);
  await db.exec("create table sample (n int)");
  const log = fs.readdirSync(join(folder, "pg_wal")).map((name) => fs.statSync(join(folder, "pg_wal", name)).ino);
  for (let n = 0; n < 20; n++) {
    synced.length = 0;
    await db.query("insert into sample values ($1)", [n]);
    expect(synced.some((file) => log.includes(file))).toBe(true);
  }
  await db.close();
});
