import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { BIN } from "../support/greenroom";

export const greenroomCommand = (env, ...args) => promisify(execFile)(process.execPath, [BIN, ...args], { env });
export const failure = (text) => ({
  code: 1,
  stderr: expect.stringMatching(new RegExp(`^greenroom: .*${text}.*\\n$`)),
});

/** An empty working directory, in which `run` starts the real command. It resolves to `{code, output}`. */
export function checkout(url, token) {
  const cwd = mkdtempSync(join(tmpdir(), "greenroom-cli-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  async function runWith(variables, ...args) {
    const env = { ...process.env, GREENROOM_URL: url, GREENROOM_TOKEN: token, ...variables };
    const child = spawn(process.execPath, [BIN, ...args], { cwd, env });
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (output += text));
    return { code: (await once(child, "close"))[0], output };
  }
  const pathOf = (name) => join(cwd, "workflows", name);
  const text = (name) => readFileSync(pathOf(name), "utf8");
  const read = (name) => JSON.parse(text(name));
  const write = (name, content) => writeFileSync(pathOf(name), content);
  const names = () => readdirSync(pathOf("")).sort();
  return {
    ...{ cwd, runWith, pathOf, text, read, write, names },
    run: (...args) => runWith({}, ...args),
    snapshot: () => names().map((name) => [name, text(name)]),
    edit(name, change) {
      const file = read(name);
      change(file);
      write(name, JSON.stringify(file));
    },
  };
}
