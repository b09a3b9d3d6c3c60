// A case's secrets: opened once, hidden in all that comes back from the page, and let out only to their own hosts.
import { StepFailure } from "@/lib/engine/failure";
import type { SecretRef } from "@/lib/engine/host";
import { type Mask, maskFor } from "@/lib/secrets/mask";
import type { Ledger } from "../ledger";
import { loadSecrets, maySendTo, openSecrets, permitSecrets } from "../secrets";
import { type GuardedProxy, SECRET_HOSTS_HINT } from "./proxy";

/** Of a longer text inside an object, Chromium's console shows only the two ends. */
const CONSOLE = { longest: 100, end: 49 };

/** What a page makes of a value by showing it. */
const shownAs = (value: string) => [
  value,
  value.toUpperCase(),
  value.replace(/\s+/g, " "),
  value.replace(/[\r\n]/g, ""),
  ...(value.length > CONSOLE.longest ? [value.slice(0, CONSOLE.end), value.slice(-CONSOLE.end)] : []),
];

export async function openCaseSecrets(ledger: Ledger, refs: readonly SecretRef[]) {
  permitSecrets(ledger.seat(), refs);
  const stored = await loadSecrets(ledger.workspaceId, refs);
  const { valueOf } = openSecrets(ledger, stored, refs);
  const shown = refs.flatMap((ref) => [...new Set(shownAs(valueOf(ref)))].map((value) => ({ name: ref.name, value })));
  const mask: Mask = refs.length > 0 ? maskFor(shown) : (text) => text;

  /** Call it before the page at `address` is given these secrets. */
  async function release(used: readonly SecretRef[], address: string, proxy: GuardedProxy) {
    await ledger.begin("secrets", { effect: "read", readsStore: false, paidFor: true }, (seat) =>
      permitSecrets(seat, used),
    );
    const url = URL.parse(address);
    for (const secret of stored.filter((one) =>
      used.some(({ root, name }) => one.root === root && one.name === name),
    )) {
      if (!url || !/^https?:$/.test(url.protocol) || !maySendTo([secret], url)) {
        const message = `The secret ${secret.name} may not be given to ${url?.host || "a page that has no host"}.`;
        throw new StepFailure("HOST_NOT_ALLOWED", message, { hint: SECRET_HOSTS_HINT });
      }
      proxy.confineTo(secret);
    }
  }

  return { any: refs.length > 0, values: shown.map(({ value }) => value), valueOf, mask, release };
}

export type CaseSecrets = Awaited<ReturnType<typeof openCaseSecrets>>;
