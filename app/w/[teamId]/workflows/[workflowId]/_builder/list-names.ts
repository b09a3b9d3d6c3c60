"use server";

import type { Answer } from "@/lib/transports/services";
import { ask } from "@/lib/transports/web/dashboard";

export type Named = "secret" | "store" | "model" | "tool" | `integration:${string}`;

type Page<Item> = Promise<
  Answer<{ items: Item[]; nextCursor: string | null; failure?: { message: string; hint: string | null } | null }>
>;

/** For a picker. Secrets come as the references that read them, and tools are those of `integration`. */
export async function listNames(teamId: string, kind: Named, integration = ""): Promise<Answer<string[]>> {
  async function all<Item extends { name: string }>(
    read: (page: { teamId: string; cursor?: string; limit: number }) => Page<Item>,
    nameOf = ({ name }: Item): string | [] => name,
  ): Promise<Answer<string[]>> {
    const result: string[] = [];
    let cursor: string | undefined;
    do {
      const page = await read({ teamId, cursor, limit: 200 });
      if (!page.ok) return page;
      const { failure } = page.result;
      if (failure)
        return { ok: false, error: { code: "INVALID_INPUT", message: failure.message, hint: failure.hint ?? "" } };
      result.push(...page.result.items.flatMap(nameOf));
      cursor = page.result.nextCursor ?? undefined;
    } while (cursor);
    return { ok: true, result };
  }
  const integrations = (ofType: string, root = "") =>
    all(
      (page) => ask("list_integrations", page),
      ({ name, type }) => (type === ofType ? root + name : []),
    );

  if (kind === "store") return all((page) => ask("list_data_stores", page));
  if (kind === "model") return all((page) => ask("list_models", page));
  if (kind === "tool") return all((page) => ask("list_integration_tools", { ...page, integration }));
  if (kind !== "secret") return integrations(kind.replace("integration:", ""));
  const secrets = await all(
    (page) => ask("list_secrets", page),
    ({ name }) => `$secret.${name}`,
  );
  if (!secrets.ok) return secrets;
  const keys = await integrations("credential", "$key.");
  return keys.ok ? { ok: true, result: [...secrets.result, ...keys.result] } : keys;
}
