"use server";

import { askAll } from "@/app/_ui/all-pages";
import type { InputOf, ResultOf } from "@/lib/operations/catalogue";
import type { Answer } from "@/lib/transports/answer";
import { ask } from "@/lib/transports/web/dashboard";

export type Named = "secret" | "store" | "model" | "tool" | `integration:${string}`;

/** For a picker. Secrets come as the references that read them, and tools are those of `integration`. */
export async function listNames(teamId: string, kind: Named, integration = ""): Promise<Answer<string[]>> {
  const namesIn = <Item extends { name: string }>(
    all: Answer<Item[]>,
    nameOf = ({ name }: Item): string | [] => name,
  ): Answer<string[]> => (all.ok ? { ok: true, result: all.result.flatMap(nameOf) } : all);
  const all = (list: "list_data_stores" | "list_models" | "list_secrets") =>
    askAll<{ name: string }>((page) => ask(list, { teamId, ...page }));
  const integrations = async (ofType: string, root = "") =>
    namesIn(await askAll((page) => ask("list_integrations", { teamId, ...page })), ({ name, type }) =>
      type === ofType ? root + name : [],
    );

  if (kind === "store") return namesIn(await all("list_data_stores"));
  if (kind === "model") return namesIn(await all("list_models"));
  if (kind === "tool") return namesIn(await askAll((page) => askTools({ teamId, integration, ...page })));
  if (kind !== "secret") return integrations(kind.replace("integration:", ""));
  const secrets = namesIn(await all("list_secrets"), ({ name }) => `$secret.${name}`);
  if (!secrets.ok) return secrets;
  const keys = await integrations("credential", "$key.");
  return keys.ok ? { ok: true, result: [...secrets.result, ...keys.result] } : keys;
}

/** The remote server's failure becomes a refusal. */
async function askTools(input: InputOf<"list_integration_tools">): Promise<Answer<ResultOf<"list_integration_tools">>> {
  const page = await ask("list_integration_tools", input);
  const failure = page.ok && page.result.failure;
  return failure
    ? { ok: false, error: { code: "INVALID_INPUT", message: failure.message, hint: failure.hint ?? "" } }
    : page;
}
