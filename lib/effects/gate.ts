import type { Seat } from "@/lib/access/seat";
import { StepFailure } from "@/lib/engine/failure";
import type { EffectRequest, EffectResult } from "@/lib/engine/host";
import { type Mask, maskJson } from "@/lib/secrets/mask";
import { StreamedText } from "@/lib/secrets/streamed-text";
import { type Audience, type Call, type Driver, FailureAfterSending, FailureBeforeSending } from "./driver";
import { DRIVERS } from "./drivers";
import type { JournalEntry, Ledger } from "./ledger";
import {
  loadSecrets,
  maySendTo,
  openSecrets,
  permitSecrets,
  recallSent,
  revealParams,
  type StoredSecret,
} from "./secrets";
import { storeRefusal } from "./store-access";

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
  failure instanceof FailureAfterSending ||
  !(
    failure instanceof FailureBeforeSending ||
    ["HOST_NOT_ALLOWED", "INVALID_PARAMS", "CREDITS_EXHAUSTED"].includes(failure.code)
  );

function settingsOf(wanted: { name: string; type: string }, stored: StoredSecret | undefined) {
  if (stored?.type === wanted.type && stored.settings) return stored.settings;
  throw new StepFailure("INVALID_PARAMS", `${wanted.name} is not an integration of the type ${wanted.type}.`, {
    hint: "list_integrations gives each one's type.",
  });
}

const unmasked: Mask = (text) => text;

const maskResult = (result: EffectResult, mask: Mask): EffectResult => ({
  output: maskJson(result.output, mask),
  logs: result.logs?.map(mask),
  warnings: result.warnings?.map(({ code, message }) => ({ code, message: mask(message) })),
});

const maskFailure = ({ code, message, details }: StepFailure, mask: Mask) => ({
  code,
  message: mask(message),
  details: { ...details, hint: details.hint && mask(details.hint), logs: details.logs?.map(mask) },
});

/** What we did not foresee goes to the server's log. Anything clean keeps its identity, such as a signal's reason. */
function maskError(error: unknown, mask: Mask) {
  const text = error instanceof Error ? `${error.message}\n${error.stack}` : String(error);
  return mask(text) === text ? error : new Error(mask(text));
}

/** Every effect of every step passes here, so preview and the safeguards hold in loops, subflows and steps to come. */
export async function passGate(ledger: Ledger, request: EffectRequest, audience?: Audience): Promise<EffectResult> {
  const { position, params, signal } = request;
  const recalled = ledger.recall(position);
  if (recalled !== undefined) {
    await recallSent(ledger, request.secrets);
    return replay(recalled);
  }

  const driver = DRIVERS[request.driver] as Driver | undefined;
  if (!driver) throw new Error(`There is no driver named ${request.driver}.`);
  const integration = driver.integration?.(params);
  const key = integration && ({ root: "key", name: integration.name } as const);
  const refs = key ? [key, ...request.secrets] : request.secrets;
  // Before they are looked up, so that a connection without the permission learns nothing about them.
  if (refs.length > 0) permitSecrets(ledger.seat(), refs);
  const stored = await loadSecrets(ledger.workspaceId, refs);
  const settings = integration ? settingsOf(integration, stored[0]) : {};
  const effect = typeof driver.effect === "function" ? driver.effect(params, settings) : driver.effect;
  const storeRefusalFor = (seat: Seat) => driver.usesStore && storeRefusal(seat, effect === "write" ? "write" : "read");
  const rehearsal = {
    workspaceId: ledger.workspaceId,
    settings,
    maySendSecretsTo: (url: URL) => maySendTo(stored, url),
  };

  if (effect === "write" && ledger.mode === "preview") {
    await driver.rehearse?.(params, rehearsal);
    const refusal = storeRefusalFor(ledger.seat());
    const warnings = refusal
      ? [{ code: refusal.code, message: `This write would be refused in execute mode. ${refusal.message}` }]
      : [];
    return { previewed: true, output: { preview: true, effect, resolvedParameters: params }, warnings };
  }

  const { valueOf, hidden, mask: hide } = openSecrets(ledger, stored, request.secrets);
  // Only an answer from outside can hold a secret.
  const fromOutside = stored.length > 0 || (effect !== "none" && !driver.usesStore);
  const mask = fromOutside && hide ? hide : unmasked;
  const revealed = revealParams(request, valueOf);
  const paidFor = driver.paidFor?.(params);
  if (effect !== "none") {
    const readsStore = driver.usesStore === true && effect === "read";
    await ledger.begin(position, { effect, readsStore, paidFor }, (seat) => {
      permitSecrets(seat, refs);
      const refusal = storeRefusalFor(seat);
      if (refusal) throw refusal;
    });
  }

  const began = performance.now();
  const { runId, live, handlerId, tokens } = ledger;
  const call: Call = {
    ...rehearsal,
    runId,
    live,
    handlerId,
    position,
    tokens,
    signal,
    mask,
    print: (lines) => audience?.print(lines.map(mask)),
    streamText(own) {
      const text = new StreamedText([own, ...hidden]);
      audience?.show(text);
      return text;
    },
    holdsSecrets: stored.length > 0,
    caller: () => ledger.seat(),
    credential: key ? valueOf(key) : "",
  };
  let entry: JournalEntry;
  let sent = true;
  try {
    const result = await driver.perform(revealed, call);
    entry = { ms: performance.now() - began, result: mask === unmasked ? result : maskResult(result, mask) };
  } catch (error) {
    if (!(error instanceof StepFailure)) throw maskError(error, mask);
    entry = { ms: performance.now() - began, failure: maskFailure(error, mask) };
    sent = paidFor || wasSent(error);
  }
  if (effect === "none") ledger.note(position, entry);
  else await ledger.end(position, entry, sent);
  if ("result" in entry) return entry.result;
  throw new StepFailure(entry.failure.code, entry.failure.message, entry.failure.details);
}
