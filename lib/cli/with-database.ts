import { openDatabase } from "@/db/client";
import { config } from "@/lib/config";

/** For a command that does one thing and ends. */
export async function withDatabase(work: () => Promise<void>, options?: Parameters<typeof openDatabase>[1]) {
  const close = await openDatabase(config(), options);
  await work().finally(close);
}
