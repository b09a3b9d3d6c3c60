import type { Mismatch } from "@/lib/cases/outcomes";
import { formatPath, type Key, parsePath } from "@/lib/cases/paths";
import type { CaseSpec } from "@/lib/cases/spec";
import { count } from "@/app/_ui/format";
import { isJsonObject, type Json } from "@/lib/json";
import type { ResultOf } from "@/lib/operations/catalogue";
import { type Outline, placeName, writersName } from "./outline";

export type ListedCase = ResultOf<"get_test_cases">["items"][number];

interface Known {
  outline: Outline;
  /** Only as it stood when it ran: a mismatch names an assertion by its position. */
  spec?: CaseSpec | null;
}

function inWords(mismatch: Mismatch, { outline, spec }: Known) {
  const { subject, path, truncated } = mismatch;
  const json = (value: Json) => (truncated && typeof value === "string" ? value : JSON.stringify(value, null, 2));
  const [, index, part, ...rest] = (parsePath(path) ?? []) as Key[];
  if (subject === "route") {
    const place = spec?.expectedRoute[Number(index)];
    return {
      about: place ? placeName(outline, place) : "The route",
      show: (taken: Json) => (taken ? "Taken" : "Not taken"),
    };
  }
  if (subject === "writes") {
    const assertion = spec?.expectedWrites[Number(index)];
    const about = assertion ? `Writes from ${writersName(outline, assertion)}` : "Writes";
    if (part !== "count") return { about, path: formatPath(rest), show: json };
    return { about, show: (times: Json) => count(Number(times), "matching write") };
  }
  if (subject === "failure" && path === "") {
    const show = (failure: Json) => {
      if (!isJsonObject(failure)) return "Succeeds";
      const { stepNumber } = failure;
      return typeof stepNumber === "number" ? `Fails at ${placeName(outline, { stepNumber })}` : "Fails";
    };
    return { about: "The run", show };
  }
  return { about: { output: "Output", response: "Webhook response", failure: "Failure" }[subject], path, show: json };
}

const CELL = "px-3 py-2 text-left align-top wrap-anywhere";
const VALUE = `${CELL} font-mono whitespace-pre-wrap`;

interface Props extends Known {
  result: NonNullable<ListedCase["lastResult"]>;
  /** How many mismatches to show. Default: all that were kept. */
  most?: number;
}

/** Why a case did not pass. */
export function Verdict({ result, most, ...known }: Props) {
  const { mismatchCount, message, cause } = result;
  const mismatches = result.mismatches.slice(0, most);
  const tableSaysIt = mismatches.length > 0 && cause?.endsWith("_MISMATCH");
  const nothing = <span className="font-sans text-muted italic">Nothing</span>;
  return (
    <div className="space-y-2">
      {!tableSaysIt && <p className="text-muted">{message}</p>}
      {mismatches.length > 0 && (
        <div className="overflow-hidden rounded-lg border">
          <table aria-label="Mismatches" className="w-full table-fixed text-xs/5">
            <thead className="border-b bg-subtle text-muted">
              <tr>
                {["Where", "Expected", "Actual"].map((header) => (
                  <th key={header} scope="col" className="px-3 py-1 text-left font-medium">
                    {header}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody className="divide-y">
              {mismatches.map((mismatch, index) => {
                const { about, path, show } = inWords(mismatch, known);
                return (
                  <tr key={index}>
                    <th scope="row" className={`${CELL} font-normal`}>
                      <span className={path ? "text-muted" : undefined}>{about}</span>{" "}
                      {path && <code className="font-mono">{path}</code>}
                    </th>
                    <td className={VALUE}>{mismatch.problem === "unexpected" ? nothing : show(mismatch.expected)}</td>
                    <td className={`${VALUE} bg-bad-soft`}>
                      {mismatch.problem === "missing" ? nothing : show(mismatch.actual)}
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      )}
      {mismatchCount > mismatches.length && (
        <p className="text-xs text-muted">
          And {count(mismatchCount - mismatches.length, "more mismatch", "more mismatches")}.
          {mismatches.length < result.mismatches.length && " Open the case to see more."}
        </p>
      )}
    </div>
  );
}
