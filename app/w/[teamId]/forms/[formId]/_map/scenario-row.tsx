import clsx from "clsx";
import type { ReactNode } from "react";
import { COVERS_ROW } from "@/app/_ui/table";
import { assertionInWords } from "@/lib/journeys/scenarios/words";
import type { Listed } from "./use-routes";

export interface Choosing {
  chosen: string | undefined;
  choose(key: string | undefined): void;
}

type Props = Choosing & { listed: Listed; actions?: ReactNode; children?: ReactNode };

/** Pressing it draws its route on the map, and shows what it asserts. */
export function ScenarioRow({ listed: { key, name, scenario }, chosen, choose, actions, children }: Props) {
  const isChosen = key === chosen;
  return (
    <li className={clsx("relative flex items-start gap-1 py-2 pr-2 pl-3", isChosen ? "bg-subtle" : "hover:bg-subtle")}>
      <div className="min-w-0 flex-1 space-y-1 py-0.5 wrap-anywhere">
        <button
          type="button"
          aria-pressed={isChosen}
          className={clsx(COVERS_ROW, "min-h-6 font-medium", isChosen && "text-accent")}
          onClick={() => choose(isChosen ? undefined : key)}
        >
          {name}
        </button>
        {children}
        {isChosen && (
          <ul aria-label="Assertions" className="list-disc space-y-0.5 pl-4 text-xs text-muted">
            {scenario.assertions?.map((assertion, index) => (
              <li key={index}>{assertionInWords(assertion)}</li>
            ))}
          </ul>
        )}
      </div>
      {actions}
    </li>
  );
}
