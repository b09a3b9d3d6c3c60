import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { secrets } from "@/db/schema/secrets";
import type { Seat } from "@/lib/access/seat";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { type Mask, maskFor, maskJson } from "@/lib/secrets/mask";
import { unseal } from "@/lib/secrets/seal";
import type { CaseSpec } from "./spec";

const CREDENTIAL = /(authorization|cookie|password|passwd|secret|token|api[-_]?key|signature)$/i;
const MOST_CREDENTIALS = 200;

/** Values that their name gives away, such as a webhook's Authorization header or a token in an answer. */
function findCredentials(value: Json, found: Map<string, string>, name = "") {
  if (Array.isArray(value)) for (const item of value) findCredentials(item, found, name);
  else if (isJsonObject(value)) for (const [key, item] of Object.entries(value)) findCredentials(item, found, key);
  else if (typeof value === "string" && !value.includes("[secret:") && CREDENTIAL.test(name.slice(-20))) {
    const bare = value.replace(/^(bearer|basic|token) +/i, "");
    if (bare.length >= LIMITS.secretMinChars && bare.length <= LIMITS.secretChars && found.size < MOST_CREDENTIALS)
      found.set(bare, name.slice(-40).replace(/\W/g, "_").toUpperCase());
  }
}

/**
 * For data on its way from a run into a case, which outlives the run and may be kept in git. The workspace's secrets
 * are looked for only on behalf of someone who may use them: to anyone else, a match would confirm a guess.
 */
export async function maskForCase(tx: Transaction, { workspace, connection }: Seat, data: Json): Promise<Mask> {
  const found = new Map<string, string>();
  findCredentials(data, found);
  if (!connection || connection.allowSecrets) {
    for (const secret of await tx.select().from(secrets).where(eq(secrets.workspaceId, workspace.id))) {
      const value = unseal(secret);
      if (value.length >= LIMITS.secretMinChars) found.set(value, secret.name);
    }
  }
  return maskFor([...found].map(([value, name]) => ({ name, value })));
}

/** One value becomes the same marker wherever it stands, so an output that repeats the input still matches. */
export function maskSpec(spec: Partial<CaseSpec>, mask: Mask): Partial<CaseSpec> {
  const { input = {}, expectedOutput, expectedResponse, mocks = [], reviews = [] } = spec;
  const masked = <Data extends Json | undefined>(data: Data) =>
    data === undefined ? data : (maskJson(data, mask) as Data);
  return {
    ...spec,
    input: masked<JsonObject>(input),
    expectedOutput: masked(expectedOutput),
    expectedResponse: expectedResponse && { ...expectedResponse, body: masked(expectedResponse.body) },
    mocks: mocks.map(({ output, error, ...place }) => ({
      ...place,
      output: masked(output),
      error: error && { ...error, message: mask(error.message) },
    })),
    reviews: reviews.map((review) => ({ ...review, comment: masked(review.comment), values: masked(review.values) })),
  };
}
