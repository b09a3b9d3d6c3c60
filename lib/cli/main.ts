import { program } from "commander";
import { SetupError } from "@/lib/config";
import { Refusal } from "@/lib/errors";
import { version } from "@/package.json";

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
  .command("reset-password")
  .description("print a link with which a person chooses a new password")
  .requiredOption("--email <address>", "the person's address")
  .action(async (options: unknown) => (await import("./reset-password")).printResetLink(options));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof SetupError || error instanceof Refusal ? `greenroom: ${error.message}` : error);
  process.exit(1);
}
