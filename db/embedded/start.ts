import { fork } from "node:child_process";
import { once } from "node:events";
import { SetupError } from "@/lib/config";
import { log } from "@/lib/log";
import { builtEntry } from "@/lib/paths";

export type EmbeddedReport = { socketPath: string } | { problem: string };

/** Runs the embedded database in a child process, where its disk waits do not hold up the server. */
export async function startEmbedded(dataDir: string) {
  const child = fork(builtEntry("embedded-server"), [dataDir], {
    execArgv: [],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const exited = once(child, "exit");
  const report = await Promise.race([
    once(child, "message").then(([message]) => message as EmbeddedReport),
    exited.then(() => ({ problem: `The embedded database in ${dataDir} could not be opened.` })),
  ]);
  if ("problem" in report) throw new SetupError(report.problem);

  const giveUp = () => {
    log.fatal("The embedded database has stopped, so Greenroom stops too. Start it again to recover.");
    process.exit(1);
  };
  child.once("exit", giveUp);
  return {
    socketPath: report.socketPath,
    async stop() {
      child.off("exit", giveUp).disconnect();
      await exited;
    },
  };
}
