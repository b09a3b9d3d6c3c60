import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { SetupError } from "@/lib/config";
import { counted } from "@/lib/counted";
import { Refusal } from "@/lib/errors";
import { describeCounts } from "@/lib/insights/importers/counts";
import { checkedOut } from "./checked-out";
import { connect } from "./remote/server";
import { say, warn } from "./remote/terminal";

export interface UploadOptions {
  source: string;
  commit?: string;
  branch?: string;
  ranAt?: string;
  team?: string;
}

async function reportsIn(path: string) {
  if (!(await stat(path)).isDirectory()) return [path];
  const names = (await readdir(path, { recursive: true })).filter((name) => /\.(xml|json)$/i.test(name));
  if (names.length === 0) throw new SetupError(`${path} holds no .xml or .json file.`);
  return names.sort().map((name) => join(path, name));
}

export async function upload(paths: string[], { team, ...given }: UploadOptions) {
  const files = (await Promise.all(paths.map(reportsIn))).flat();
  const server = await connect(team);
  const query = { ...checkedOut(), ...given };
  let refused = 0;
  for (const file of files) {
    try {
      const { counts, repeated } = await server.upload(query, await readFile(file));
      const note = repeated ? " (uploaded before, so not counted again)" : "";
      say(`${file}: ${describeCounts(counts)}${note}`);
    } catch (error) {
      if (!(error instanceof Refusal) || !["INVALID_INPUT", "LIMIT_EXCEEDED"].includes(error.code)) throw error;
      warn(`${file}: ${error.message} ${error.hint}`);
      refused++;
    }
  }
  if (refused > 0) throw new SetupError(`${refused} of ${counted(files.length, "file")} could not be uploaded.`);
}
