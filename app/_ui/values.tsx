import type { ReactNode } from "react";

const MOST_SHOWN = 100_000;

/** More text than this would freeze the page. */
export const shorten = (text: string) =>
  text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}\n… The rest is too long to show.` : text;

export const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));

/** Names beside their values, such as a step's params or a request's headers. */
export function Values({ values }: { values: [name: string, value: ReactNode][] }) {
  return (
    <dl className="grid grid-cols-[fit-content(35%)_minmax(0,1fr)] gap-x-4 gap-y-1 font-mono text-xs/5">
      {values.map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="text-muted wrap-anywhere">{name}</dt>
          <dd className="whitespace-pre-wrap wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export const valuesOf = (object: object) =>
  Object.entries(object).map(([name, value]): [string, string] => [name, shorten(asText(value))]);
