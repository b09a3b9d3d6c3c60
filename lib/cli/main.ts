import { program } from "commander";
import { SetupError } from "@/lib/config";
import { Refusal, withoutQueryValues } from "@/lib/errors";
import { version } from "@/package.json";
import type { PullOptions } from "./pull";
import { printable } from "./remote/terminal";
import type { PushOptions } from "./sync/plan-push";
import type { UploadOptions } from "./upload";

program.name("greenroom").description("Test automations safely.").version(version);

// Each command loads only what it needs.
program
  .command("serve")
  .description("run the web app and one worker")
  .action(async () => (await import("./serve")).serve());

program
  .command("worker")
  .description("run a worker alone, on DATABASE_URL")
  .action(async () => (await import("./worker")).work());

program
  .command("init")
  .description("create a workspace, its owner and an Admin token")
  .requiredOption("--email <address>", "the owner; a new user's password comes from GREENROOM_PASSWORD or a prompt")
  .requiredOption("--workspace <name>", "the workspace's name")
  .option("--name <name>", "a new user's name (default: the address before the @)")
  .option("--json", "print {teamId, adminToken} as JSON")
  .action(async (options: unknown) => (await import("./init")).init(options));

program
  .command("demo")
  .description("create a sample workspace, with workflows, cases and 90 days of results")
  .option("--email <address>", "its owner, who is created as by init if new (default: the first user)")
  .action(async (options: unknown) => (await import("./demo")).demo(options));

program
  .command("reset-password")
  .description("print a link with which a person chooses a new password")
  .requiredOption("--email <address>", "the person's address")
  .action(async (options: unknown) => (await import("./reset-password")).printResetLink(options));

program
  .command("backup")
  .description("write the whole database to a file")
  .argument("<file>", "a new file, such as greenroom.backup")
  .action(async (file: string) => (await import("./backup")).backup(file));

program
  .command("restore")
  .description("load a backup into a new database, embedded or on a server")
  .argument("<file>", "from greenroom backup")
  .action(async (file: string) => (await import("./restore")).restore(file));

program
  .command("rotate-key")
  .description("move stored secrets to GREENROOM_NEW_SECRET_KEY, or to a newly generated key")
  .action(async () => (await import("./rotate-key")).rotateKey());

const remoteCommand = (name: string, description: string) =>
  program
    .command(name)
    .description(`${description}, on the server at GREENROOM_URL with GREENROOM_TOKEN`)
    .option("--team <name or ID>", "the workspace, where the token reaches several");

remoteCommand("test", "run test cases")
  .argument("[workflows...]", "names or IDs (default: every workflow that has cases)")
  .option("--plan <name or ID>", "run this test plan instead")
  .option("--base-url <url>", "with --plan: the base URL for this execution")
  .option("--var <NAME=VALUE...>", "with --plan: variables for this execution")
  .option("--junit <file>", "also write the results as JUnit XML")
  .option("--timeout <seconds>", "cancel what has not ended by then", "1800")
  .action(async (names: string[], options: unknown) => (await import("./test")).test(names, options));

remoteCommand("upload", "add JUnit XML or CTRF JSON reports to the trends")
  .argument("<reports...>", "files, or folders of them")
  .requiredOption("--source <name>", "where they come from, such as web-unit; the same name every time")
  .option("--commit <sha>", "default: from CI or git")
  .option("--branch <name>", "default: from CI or git")
  .option("--ran-at <time>", "in ISO form (default: the times in each file)")
  .action(async (paths: string[], options: UploadOptions) => (await import("./upload")).upload(paths, options));

remoteCommand("pull", "write each workflow and its cases to a file")
  .argument("[folder]", "where the files are kept", "workflows")
  .option("--delete", "also remove the workflows and cases that the server no longer has")
  .action(async (dir: string, options: PullOptions) => (await import("./pull")).pull(dir, options));

remoteCommand("push", "save the files' changes as drafts and cases")
  .argument("[folder]", "where the files are kept", "workflows")
  .option("--delete", "also delete the workflows and cases that were removed from the files")
  .option("--force", "overwrite what has changed both in the files and on the server")
  .action(async (dir: string, options: PushOptions) => (await import("./push")).push(dir, options));

try {
  await program.parseAsync();
} catch (error) {
  // The system's own errors, such as a folder that cannot be written, name their cause and their path.
  const isExpected =
    error instanceof SetupError || error instanceof Refusal || (error instanceof Error && "path" in error);
  console.error(isExpected ? `greenroom: ${printable(error.message)}` : withoutQueryValues(error));
  process.exit(1);
}
