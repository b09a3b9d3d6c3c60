import type { Answer } from "@/lib/transports/answer";

interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

type Paged<Got> = (page: { cursor?: string; limit: number }) => Promise<Got>;

/** Every item of a list, or the refusal that cut it short. */
export async function askAll<Item>(ask: Paged<Answer<Page<Item>>>): Promise<Answer<Item[]>> {
  const result: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await ask({ cursor, limit: 200 });
    if (!page.ok) return page;
    result.push(...page.result.items);
    cursor = page.result.nextCursor ?? undefined;
  } while (cursor);
  return { ok: true, result };
}

/** The same with `load`, which throws its refusals. */
export async function loadAll<Item>(load: Paged<Page<Item>>) {
  const all = await askAll(async (page) => ({ ok: true, result: await load(page) }));
  return all.ok ? all.result : [];
}
