"use server";

import type { Answer } from "@/lib/transports/services";
import { ask } from "@/lib/transports/web/dashboard";

export type Named = "secret" | "store" | "model" | "tool" | `integration:${string}`;

type Page<Item> = Promise<Answer<{ items: Item[]; nextCursor: string | null }>>;

/** For a picker. Secrets come as the references that read them, and tools are those of `integration`. */
export async function listNames(teamId: string, kind: Named, integration = "") {
  async function all<Item>(read: (page: { teamId: string; cursor?: string; limit: number }) => Page<Item>) {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const page = await read({ teamId, cursor, limit: 200 });
      if (!page.ok) break;
      items.push(...page.result.items);
      cursor = page.result.nextCursor ?? undefined;
    } while (cursor);
    return items;
  }
  const names = (items: { name: string }[], root = "") => items.map(({ name }) => root + name);
  const integrations = async (ofType: string) =>
    (await all((page) => ask("list_integrations", page))).filter(({ type }) => type === ofType);

  if (kind === "store") return names(await all((page) => ask("list_data_stores", page)));
  if (kind === "model") return names(await all((page) => ask("list_models", page)));
  if (kind === "tool") return names(await all((page) => ask("list_integration_tools", { ...page, integration })));
  if (kind !== "secret") return names(await integrations(kind.replace("integration:", "")));
  const secrets = await all((page) => ask("list_secrets", page));
  return [...names(secrets, "$secret."), ...names(await integrations("credential"), "$key.")];
}
