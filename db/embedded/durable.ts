import { closeSync, existsSync, fsyncSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

interface Stream {
  /** The real descriptor. A folder has none. */
  nfd?: number;
  node: unknown;
}

interface NodeFileSystem {
  stream_ops: { fsync?: (stream: Stream) => number };
  realPath(node: unknown): string;
}

function syncPath(path: string) {
  const descriptor = openSync(path, "r");
  fsyncSync(descriptor);
  closeSync(descriptor);
}

/** PGlite's own file system answers fsync without doing it. */
class DurableFS extends NodeFS {
  override async init(...args: Parameters<NodeFS["init"]>) {
    const { emscriptenOpts } = await super.init(...args);
    const addFsync = (module: unknown) => {
      const { NODEFS } = module as { NODEFS: NodeFileSystem };
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        if (nfd === undefined) syncPath(NODEFS.realPath(node));
        else fsyncSync(nfd);
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}

/** Made aside and then renamed, so that a first start cut short leaves no half-made database. */
async function create(folder: string) {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const name of ["", ...readdirSync(draft, { recursive: true, encoding: "utf8" })]) syncPath(join(draft, name));
  renameSync(draft, folder);
  syncPath(dirname(folder));
}

/** A PGlite whose commits reach the disk. `-F` turns fsync off, and its fdatasync does nothing. */
export async function openDurable(folder: string) {
  if (!existsSync(folder)) await create(folder);
  const settings = ["fsync=on", "wal_sync_method=fsync", "timezone=UTC", "max_wal_size=128MB"];
  return PGlite.create({
    fs: new DurableFS(folder),
    startParams: [
      ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
      ...settings.flatMap((setting) => ["-c", setting]),
    ],
  });
}
