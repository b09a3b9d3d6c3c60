import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { SetupError } from "@/lib/config";
import { messageOf } from "@/lib/errors";
import { fileNameOf } from "@/lib/file-name";
import { parseJsonFile } from "@/lib/json-file";
import { formatBytes, LIMITS } from "@/lib/limits";
import { parseInput, requireShallow } from "@/lib/parse-input";
import { warn } from "../remote/terminal";
import { digestOf, fileJson, fileSchema, type Lock, lockSchema, type WorkflowFile } from "./format";

const LOCK_FILE = "greenroom.lock.json";

export type LocalFile = WorkflowFile & { path: string };

function parse<Schema extends z.ZodType>(path: string, schema: Schema) {
  if (statSync(path).size > LIMITS.workflowFileBytes)
    throw new SetupError(`It is larger than the limit of ${formatBytes(LIMITS.workflowFileBytes)}.`);
  const value = parseJsonFile(readFileSync(path));
  // A case's fields lie three levels down.
  requireShallow(value, "It", LIMITS.jsonDepth + 3);
  return parseInput(schema, value);
}

export function stopFor(problems: string[]) {
  if (problems.length === 0) return;
  for (const problem of problems) warn(problem);
  throw new SetupError("Nothing was changed.");
}

function* repeatedIds(files: LocalFile[]) {
  const owners = new Map<string, string>();
  for (const { path, workflowId, cases } of files) {
    const ids = [workflowId && `workflowId ${workflowId}`, ...cases.map(({ id }) => id && `case id ${id}`)];
    for (const id of ids.filter((given) => typeof given === "string")) {
      const owner = owners.get(id);
      if (owner) yield `${path}: The ${id} is also in ${owner}. Remove it from the copy, which is then new.`;
      owners.set(id, path);
    }
  }
}

/** A reader never sees half a file. */
function writeJson(path: string, value: unknown) {
  const draft = `${path}.${randomUUID()}.tmp`;
  writeFileSync(draft, `${JSON.stringify(value, null, 2)}\n`);
  renameSync(draft, path);
}

/** Reads every file, and refuses the folder if any is broken. */
export function openFolder(dir: string, teamId: string) {
  const names = existsSync(dir) ? readdirSync(dir).sort() : [];
  const problems: string[] = [];
  const stamps = new Map<string, number | undefined>();
  const stampOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  const digests = new Map<string, string>();

  function read<Schema extends z.ZodType>(path: string, schema: Schema) {
    try {
      stamps.set(path, stampOf(path));
      return parse(path, schema);
    } catch (error) {
      problems.push(`${path}: ${messageOf(error)}`);
      return undefined;
    }
  }

  const lockPath = join(dir, LOCK_FILE);
  const lock: Lock = (names.includes(LOCK_FILE) && read(lockPath, lockSchema)) || { teamId, workflows: {} };
  if (lock.teamId !== teamId)
    problems.push(`${lockPath}: This folder belongs to the workspace ${lock.teamId}, and the token to ${teamId}.`);
  const files = names
    .filter((name) => /^[^.].*\.json$/i.test(name) && name !== LOCK_FILE)
    .flatMap((name): LocalFile[] => {
      const path = join(dir, name);
      const file = read(path, fileSchema);
      return file ? [{ ...file, path }] : [];
    });
  stopFor([...problems, ...repeatedIds(files)]);
  for (const file of files) digests.set(file.path, digestOf(fileJson(file)));
  if (names.includes(LOCK_FILE)) digests.set(lockPath, digestOf(lock));

  function requireUntouched(path: string) {
    if (stampOf(path) !== stamps.get(path))
      throw new SetupError(`${path} was edited while this command ran, and is left as it is. Run the command again.`);
  }

  /** A file whose content stays the same keeps its bytes. Returns whether it was written. */
  function write(path: string, value: unknown) {
    if (digests.get(path) === digestOf(value)) return false;
    requireUntouched(path);
    mkdirSync(dir, { recursive: true });
    writeJson(path, value);
    stamps.set(path, stampOf(path));
    digests.set(path, digestOf(value));
    return true;
  }

  // Some file systems ignore case.
  const taken = new Set(names.map((name) => name.toLowerCase()));
  return {
    files,
    lock,
    save: (file: LocalFile) => write(file.path, fileJson(file)),
    saveLock: () =>
      write(lockPath, {
        teamId,
        workflows: Object.fromEntries(Object.entries(lock.workflows).sort(([a], [b]) => (a < b ? -1 : 1))),
      }),
    remove({ path }: LocalFile) {
      requireUntouched(path);
      rmSync(path);
    },
    newPath(workflowName: string) {
      const stem = fileNameOf(workflowName);
      let name = `${stem}.json`;
      for (let copy = 2; taken.has(name); copy++) name = `${stem}-${copy}.json`;
      taken.add(name);
      return join(dir, name);
    },
  };
}
export type Folder = ReturnType<typeof openFolder>;
