import type { Json } from "@/lib/json";
import type { EffectRequest, Start } from "./host";
import type { Plan, PlannedStep } from "./plan";
import { secretMarker, type SecretReader } from "./run/scope";
import type { Scope } from "./templates/scope";

const nothing = () => undefined;

/** A trigger's params are resolved before any step has run, so secrets are all that they can read. */
function paramsOf({ params }: PlannedStep, now: number, secret: SecretReader = secretMarker) {
  const scope: Scope = {
    now,
    unverified: false,
    placeholdersRead: 0,
    revealsSecrets: secret !== secretMarker,
    secret,
    output: nothing,
    trigger: nothing,
    global: nothing,
    item: nothing,
    index: nothing,
    missing: nothing,
    notePlaceholder: nothing,
    checkWork: nothing,
    built: nothing,
  };
  return params.check(params.resolve(scope));
}

/** The output of the plan's trigger for an event. Throws a StepFailure where the trigger's params are not valid. */
export function triggerOutput({ trigger }: Plan, event: Start["trigger"], now = Date.now()): Json {
  if (event && "recorded" in event) return event.recorded;
  const data = event ? event.data : trigger?.step.testingData;
  if (!trigger || !("trigger" in trigger.kind)) return data ?? {};
  return trigger.kind.trigger.output(data, paramsOf(trigger, now), now);
}

/** The part of a trigger's output that the workflow's `inputSchema` describes. */
export function triggerInput({ trigger }: Plan, output: Json): Json {
  if (!trigger || !("trigger" in trigger.kind) || !trigger.kind.trigger.input) return output;
  return trigger.kind.trigger.input(output, paramsOf(trigger, 0));
}

type TriggerRequest = Pick<EffectRequest, "driver" | "params" | "secrets" | "reveal">;

/** How to fetch the trigger's events. Undefined for a trigger whose events come to it. */
export function triggerRequest({ trigger }: Plan, now = Date.now()): TriggerRequest | undefined {
  const driver = trigger && "trigger" in trigger.kind ? trigger.kind.trigger.driver : undefined;
  if (!trigger || driver === undefined) return undefined;
  const reveal = (valueOf: SecretReader) => paramsOf(trigger, now, valueOf);
  return { driver, params: paramsOf(trigger, now), secrets: trigger.secrets, reveal };
}
