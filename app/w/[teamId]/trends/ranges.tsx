import { withQuery } from "@/app/_ui/query";
import { Segmented } from "@/app/_ui/segmented";
import { addDays, today } from "@/lib/days";
import { queryOf, RANGES, type Scope } from "./scope";

interface Props {
  scope: Scope;

  path: string;
  longest?: number;
}

/** The periods that end today. They keep the scope's filters. */
export function Ranges({ scope, path, longest = Infinity }: Props) {
  const to = today(scope.timeZone);
  return (
    <Segmented
      label="Range"
      options={RANGES.filter((days) => days <= longest).map((days) => ({
        label: days === 365 ? "Year" : `${days} days`,
        current: scope.to === to && scope.from === addDays(to, 1 - days),
        href: withQuery(path, { ...queryOf(scope), from: null, to: null, days }),
      }))}
    />
  );
}
