import { parsePlainly } from "@/lib/explain-issues";
import type { Json } from "@/lib/json";
import type { Step } from "../definition";
import { StepFailure } from "../failure";
import type { SecretRef } from "../host";
import type { Compiler, StepKind } from "../kind";
import type { PlannedStep, Read } from "../plan";
import type { Report } from "../problem";
import { holdsTemplate } from "../templates/parse";
import { isPlaceholder, type Evaluate, type Reference } from "../templates/scope";
import { compileValue, compileWhen, type Site } from "../templates/template";
import { describe } from "../values";
import type { Budget } from "./budget";
import { checkOptions } from "./options";
import { compileParams, NO_PARAMS, reportIssues } from "./params";

export const distinctSecrets = (refs: SecretRef[]) => [
  ...new Map(refs.map(({ root, name }) => [`${root}.${name}`, { root, name }])).values(),
];

/** Compiles templates that share one meaning of `$item`, and adds what they read to `reads`. */
export class Templates implements Compiler {
  constructor(
    private readonly report: Report,
    private readonly budget: Budget,
    private readonly reads: Read[],
    private readonly ownList?: Read["ownList"],
  ) {}

  collect<T>(compile: (site: Site) => T, allowSecrets = false): T {
    const references: Reference[] = [];
    const compiled = compile({ report: this.report, budget: this.budget, references });
    for (const reference of references) {
      if (!allowSecrets && (reference.root === "secret" || reference.root === "key")) {
        const fix = "Use a secret only in the params of a step that calls out, such as the headers of http/request.";
        this.report.error("MISPLACED_SECRET", `{{ ${reference.text} }} cannot be used here.`, fix);
      } else this.reads.push(Object.assign(reference, { ownList: this.ownList }));
    }
    return compiled;
  }

  value: Compiler["value"] = (source, like) => this.collect((site) => compileValue(source, { ...site, like }));

  condition: Compiler["condition"] = (source) => this.collect((site) => compileWhen(source, site));

  list(source: Json, name: string) {
    if (!Array.isArray(source) && !(holdsTemplate(source) && source.startsWith("{{") && source.endsWith("}}"))) {
      const fix = "Write one template that gives a list, with nothing around it: {{ 1.body.items }}.";
      this.report.error("INVALID_PARAMS", `"${name}" is ${describe(source)}, which cannot give a list.`, fix);
    }
    const known = this.reads.length;
    const evaluate = this.value(source, []);
    const items: Evaluate<readonly Json[]> = (scope) => {
      const value = evaluate(scope);
      if (Array.isArray(value)) return value;
      // One unknown item shows what the loop would do.
      if (isPlaceholder(value, scope)) return [value];
      throw new StepFailure("INVALID_PARAMS", `"${name}" must be a list, but is ${describe(value)}.`, {
        hint: "Where the list may be absent, give a fallback: {{ 1.body.items ?? [] }}.",
      });
    };
    const list = { source: Array.isArray(source) ? undefined : this.reads[known] };
    return { items, each: new Templates(this.report, this.budget, this.reads, list) };
  }
}

/** All that can be known of a step without the graph. */
export function compileStep(step: Step, kind: StepKind, report: Report, budget: Budget): PlannedStep {
  const written = step.params ?? {};
  const references: Read[] = [];
  const tools = kind.tools?.(written) ?? [];
  const planned: PlannedStep = { step, kind, secrets: [], reads: [], references, body: [], tools, params: NO_PARAMS };
  checkOptions(step, kind, report);

  let templates = new Templates(report, budget, references);
  if (step.forEach !== undefined)
    ({ items: planned.forEach, each: templates } = templates.list(step.forEach, "forEach"));

  if ("prepare" in kind) {
    const { data, error } = parsePlainly(kind.params, written);
    if (error) reportIssues(kind, error, report);
    else planned.prepared = kind.prepare(data, templates, step);
  } else {
    planned.params = compileParams(kind, written, report, (name, value, options) =>
      templates.collect((site) => compileValue(value, { ...site, ...options }), kind.secretsIn?.includes(name)),
    );
  }
  planned.secrets = distinctSecrets(
    references.flatMap((read) =>
      read.root === "secret" || read.root === "key" ? { root: read.root, name: read.name } : [],
    ),
  );
  return planned;
}
