import { settingsLink } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { StepFailure } from "@/lib/engine/failure";
import type { EffectRequest, EffectResult } from "@/lib/engine/host";
import { FailureAfterSending } from "./driver";
import { DRIVERS } from "./drivers";
import type { JournalEntry, Ledger } from "./ledger";

function replay(entry: JournalEntry | null): EffectResult {
  if (entry === null) {
    throw new StepFailure(
      "OUTCOME_UNKNOWN",
      "The server stopped while this write was in flight, so it may or may not have arrived.",
      {
        hint: "Check in the other service before you run this again. Greenroom will not send it again by itself.",
      },
    );
  }
  if ("result" in entry) return { ...entry.result, replayedMs: entry.ms };
  throw new StepFailure(entry.failure.code, entry.failure.message, { ...entry.failure.details, replayed: true });
}

/** A call that was stopped before it left costs nothing. */
const wasSent = (failure: StepFailure) =>
  failure instanceof FailureAfterSending || !["HOST_NOT_ALLOWED", "INVALID_PARAMS"].includes(failure.code);

function permitSecrets(seat: Seat, { secrets: [first] }: EffectRequest) {
  if (!first) return;
  const name = `$${first.root}.${first.name}`;
  if (seat.connection && !seat.connection.allowSecrets) {
    throw new StepFailure(
      "MCP_TEST_SECRETS_REFUSED",
      `This step uses ${name}, and this connection's tests may not use secrets.`,
      {
        hint: `An admin can turn on "Allow tests to use workspace secrets" at ${settingsLink(seat)}`,
      },
    );
  }
  throw new StepFailure("NOT_FOUND", `This workspace has no ${name}.`);
}

/** Every effect of every step passes here, so preview and the safeguards hold in loops, subflows and steps to come. */
export async function passGate(ledger: Ledger, request: EffectRequest): Promise<EffectResult> {
  const { position, params, signal } = request;
  const recalled = ledger.recall(position);
  if (recalled !== undefined) return replay(recalled);

  const driver = DRIVERS[request.driver];
  if (!driver) throw new Error(`There is no driver named ${request.driver}.`);
  const { effect } = driver;
  const permit = (seat: Seat) => permitSecrets(seat, request);

  if (effect === "write" && ledger.mode === "preview") {
    permit(ledger.seat());
    return { previewed: true, output: { preview: true, effect, resolvedParameters: params } };
  }

  if (effect !== "none") await ledger.begin(position, effect, permit);
  const keep = async (entry: JournalEntry, sent: boolean) =>
    effect === "none" ? ledger.note(position, entry) : ledger.end(position, entry, sent);
  const began = performance.now();
  let result: EffectResult;
  try {
    result = await driver.perform(params as never, {
      workspaceId: ledger.workspaceId,
      signal,
      maySendSecretsTo: () => true,
      mask: (text) => text,
    });
  } catch (error) {
    if (error instanceof StepFailure) {
      const { code, message, details } = error;
      await keep({ ms: performance.now() - began, failure: { code, message, details } }, wasSent(error));
    }
    throw error;
  }
  await keep({ ms: performance.now() - began, result }, true);
  return result;
}
