// Routing by `next` links, as every engine but DEFRA's second does it.
import type { ConditionDefinition, PageDefinition } from "../model/definition";
import type { Notes } from "./comparison";
import type { Names } from "./names";
import type { SourcePage } from "./source";

const bare = (path: string) => path.trim().replace(/^\/|\/$/g, "");

export class Links {
  /** What routes need beyond the source's own pages and conditions. */
  readonly exits = new Map<string, PageDefinition>();
  readonly conditions: ConditionDefinition[] = [];
  private readonly paths: Map<string, string>;

  constructor(
    private readonly names: Names,
    private readonly notes: Map<string, Notes>,
  ) {
    this.paths = new Map(names.source.pages.map(({ path }) => [bare(path), path]));
  }

  pageAt = (path: string | undefined) => (path === undefined ? undefined : this.paths.get(bare(path)));

  /** The original engines find a field that is named without its section only from a page of that section. */
  private conditionFrom({ section, path }: SourcePage, name: string): string {
    const id = this.names.condition(name);
    const involved = new Set([id]);
    for (const one of involved) for (const other of this.notes.get(one)?.refers ?? []) involved.add(other);
    const foreign = [...involved]
      .flatMap((one) => [...(this.notes.get(one)?.sections ?? [])])
      .find((other) => other !== section);
    if (foreign === undefined) return id;
    const unsupported = `On ${path} it names a field of the section "${foreign}" without that section, so it may never hold.`;
    const own = { id: this.names.claim(`${id} on ${path}`), unsupported };
    this.conditions.push(own);
    return own.id;
  }

  /** The first condition that holds wins, wherever it stands; failing that, the last link without one. Stale links are dropped. */
  from(page: SourcePage): NonNullable<PageDefinition["next"]> {
    const routes = page.next.flatMap(({ path, redirect, condition }) => {
      if (redirect) this.exits.set(redirect, { id: redirect, kind: "exit", title: "Another site" });
      const to = redirect ?? this.pageAt(path);
      return to === undefined ? [] : [{ to, when: condition && this.conditionFrom(page, condition) }];
    });
    return [...routes.filter(({ when }) => when), ...routes.filter(({ when }) => !when).slice(-1)];
  }
}
