import { Ban } from "lucide-react";
import type { ReactNode } from "react";
import { Status } from "@/app/_ui/badge";
import { count } from "@/app/_ui/format";
import { Hint } from "@/app/_ui/hint";
import { Notice } from "@/app/_ui/notice";
import { Time } from "@/app/_ui/time";
import type { ResultOf } from "@/lib/operations/catalogue";

type Described = ResultOf<"describe_connection">;

const ABILITIES: Record<keyof Described["abilities"], string> = {
  preview: "Preview drafts",
  execute: "Run tests for real",
  testLive: "Test what is Live",
  useSecrets: "Use secrets and integrations",
  readStores: "Read Data Stores",
  writeStores: "Change Data Stores",
};

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="space-y-1.5">
      <h3 className="font-medium">{title}</h3>
      {children}
    </section>
  );
}

function Names({ title, names, more = 0 }: { title: string; names: string[]; more?: number }) {
  return (
    <Part title={title}>
      <p className="wrap-anywhere text-muted">
        {names.join(" · ") || "None"}
        {more > 0 && ` · and ${count(more, "other")}`}
      </p>
    </Part>
  );
}

export function LastRefusal({ refusal }: { refusal: NonNullable<Described["lastRefusal"]> }) {
  return (
    <Notice tone="warn" title={`“${refusal.connectionName}” ${refusal.summary}, and was refused`}>
      <span className="block">
        {refusal.message} <Hint text={refusal.hint} />
      </span>
      <Time value={refusal.at} />
    </Notice>
  );
}

/** The answer to "What can this do?". */
export function Reach({ abilities, tools, workflows, secrets, dataStores, lastRefusal }: Described) {
  const titles = (changes: boolean) =>
    tools
      .filter((tool) => tool.changes === changes)
      .map(({ title, overMcp }) => (overMcp ? title : `${title} (REST only)`));
  return (
    <>
      {lastRefusal && <LastRefusal refusal={lastRefusal} />}
      <Part title="Its tests">
        <ul className="divide-y rounded-lg border">
          {Object.entries(abilities).map(([ability, { allowed, why }]) => (
            <li key={ability} className="flex items-start justify-between gap-4 px-3 py-2">
              <div className="min-w-0">
                {ABILITIES[ability as keyof typeof ABILITIES]}
                {why && <p className="text-xs text-muted">{why}</p>}
              </div>
              {allowed ? <Status tone="good">Yes</Status> : <Status icon={Ban}>No</Status>}
            </li>
          ))}
        </ul>
      </Part>
      <Names
        title="Workflows that it sees"
        names={workflows.items.map((workflow) => workflow.name)}
        more={workflows.total - workflows.items.length}
      />
      <Names title="Secrets that its tests may use" names={secrets.map((secret) => secret.name)} />
      <Names title="Data Stores that its tests may read" names={dataStores} />
      <Names title="Tools that change or run something" names={titles(true)} />
      <Names title="Tools that only read" names={titles(false)} />
    </>
  );
}
