// Forms use the engine's templates and conditions as they are, with @.ID for whatever has that ID.
import { Budget } from "@/lib/engine/compile/budget";
import { reportMistake, type Report } from "@/lib/engine/problem";
import { compilePattern } from "@/lib/engine/pattern";
import type { Reference } from "@/lib/engine/templates/scope";
import { compileValue, compileWhen, type Site } from "@/lib/engine/templates/template";
import type { Json, JsonObject } from "@/lib/json";
import type { FormProblem } from "./definition";
import type { When } from "./names";

export const reference = (id: string) => (/^[A-Za-z_]\w*$/.test(id) ? `@.${id}` : `@[${JSON.stringify(id)}]`);

export const spelledOut = (when: When): JsonObject =>
  typeof when === "string" ? { left: `{{ ${reference(when)} }}`, op: "eq", right: true } : when;

/** Stands among the names read for a read that may be of any answer. */
export const ANY_NAME = "";

export function nameRead(read: Reference): string {
  if (read.root === "global") return read.name;
  const [first] = read.path;
  return (read.root === "item" || read.root === "trigger") && typeof first === "string" ? first : ANY_NAME;
}

/** Where an expression stands. `reads` collects the names, where they decide a route. */
export interface Owner {
  pageId: string | null;
  what: string;
  reads?: Set<string>;
}

export class Expressions {
  readonly problems: FormProblem[] = [];
  readonly uses: { name: string; owner: Owner }[] = [];
  private readonly budget = new Budget();
  private readonly patterns = new Set<string>();

  report({ pageId, what }: Owner): Report {
    const add = (severity: FormProblem["severity"]) => (code: string, message: string, fix: string) =>
      this.problems.push({ severity, code, pageId, message: `${what}: ${message}`, fix });
    return { error: add("error"), warning: add("warning") };
  }

  private compile<Result>(owner: Owner, compile: (site: Site) => Result): Result {
    const site: Site = { report: this.report(owner), budget: this.budget, references: [], mayBeMissing: true };
    const result = compile(site);
    for (const read of site.references) {
      if (read.root === "step" || read.root === "secret" || read.root === "key")
        site.report.error(
          "UNKNOWN_REFERENCE",
          `A form cannot read ${read.text}.`,
          "Read an answer as {{ @.fieldId }}.",
        );
      const name = nameRead(read);
      if (read.root !== "index") owner.reads?.add(name);
      if (name !== ANY_NAME) this.uses.push({ name, owner });
    }
    return result;
  }

  must = (when: When, owner: Owner) => this.compile(owner, (site) => compileWhen(spelledOut(when), site));

  when = (when: When | undefined, owner: Owner) => (when === undefined ? undefined : this.must(when, owner));

  value = (value: Json, owner: Owner, isUrl = false) =>
    this.compile(owner, (site) => compileValue(value, { ...site, isUrl }));

  pattern(source: string | undefined, owner: Owner) {
    if (source === undefined || this.patterns.has(source)) return;
    this.patterns.add(source);
    this.budget.spendOnPattern();
    reportMistake(this.report(owner), () => compilePattern(source));
  }
}
