import { escapeUTF8 } from "entities";
import { countOf, omittedOf, type Report, type ReportedCase, sidesOf, STATUS_LABELS, tally } from "./report";

type Markup = { markup: string };
type Part = Markup | Markup[] | string | number | false | null | undefined;

function textOf(part: Part): string {
  if (Array.isArray(part)) return part.map(textOf).join("");
  if (typeof part === "string" || typeof part === "number") return escapeUTF8(String(part));
  return part ? part.markup : "";
}

/** Escapes every value that it did not make itself. */
const markup = (literals: TemplateStringsArray, ...parts: Part[]): Markup => ({
  markup: literals.map((literal, index) => literal + textOf(parts[index])).join(""),
});

const STYLE = markup`
body { margin: 2.5rem auto; padding: 0 1rem; max-width: 56rem; font: 14px/1.5 system-ui, sans-serif; color: #18181b; background: #fff; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 1.6rem } h2 { margin: 0; font-size: 1rem; font-weight: 600 } p { margin: .25rem 0 }
header { margin-bottom: 1.5rem } small, th { color: #52525b } header .status { margin: .5rem .4rem 0 0 }
section { display: grid; grid-template-columns: 6.5rem minmax(0, 1fr); align-items: start; padding: .7rem 0; border-top: 1px solid #e4e4e7; break-inside: avoid }
.status { display: inline-block; justify-self: start; padding: 0 .5rem; border: 1px solid; border-radius: 1rem; font-size: .85rem; font-weight: 600; color: #52525b }
.passed { color: #166534 } .failed, .errored { color: #b91c1c } .incomplete, .outdated { color: #92400e }
table { width: 100%; margin-top: .4rem; border-collapse: collapse; table-layout: fixed; font-size: .85rem }
th, td { padding: .25rem .5rem; border: 1px solid #e4e4e7; text-align: left; vertical-align: top }
td { font-family: ui-monospace, monospace; white-space: pre-wrap }
@media (max-width: 30rem) { section { display: block } }
@media print { body { margin: 0; max-width: none; font-size: 10pt } }
`;

function differences(testCase: ReportedCase) {
  const rows = testCase.mismatches
    .map(sidesOf)
    .map(({ path, expected, actual }) => markup`<tr><td>${path}</td><td>${expected}</td><td>${actual}</td></tr>`);
  return markup`<table><thead><tr><th>Path</th><th>Expected</th><th>Actual</th></tr></thead><tbody>${rows}</tbody></table>`;
}

function section(testCase: ReportedCase) {
  const { caseId, name, status, note, revision, runId, ranAt, ranBy, durationMs, message, mismatches } = testCase;
  const facts = [
    `Case ${caseId}`,
    revision && `revision ${revision}`,
    ranAt && `${ranAt.slice(0, 19).replace("T", " ")} UTC, by ${ranBy}`,
    typeof durationMs === "number" && `${Math.ceil(durationMs)} ms`,
    runId && `run ${runId}`,
  ];
  const [before, after] = [[note, mismatches.length === 0 && message], [omittedOf(testCase)]].map((texts) =>
    texts.filter(Boolean).map((text) => markup`<p>${text}</p>`),
  );
  // A failure's message says more than its one row does.
  const why = mismatches[0]?.subject === "failure" && markup`<p>${message}</p>`;
  return markup`<section><span class="status ${status}">${STATUS_LABELS[status]}</span><div>
<h2>${name}</h2><small>${facts.filter(Boolean).join(" · ")}</small>
${before}${why}${mismatches.length > 0 && differences(testCase)}${after}</div></section>\n`;
}

/** One file that loads nothing and runs nothing. What did not pass comes first. */
export function toHtml({ name, revision, cases }: Report) {
  const ordered = cases.toSorted((a, b) => Number(a.status === "passed") - Number(b.status === "passed"));
  const verdict =
    cases.length === 0
      ? "This workflow has no test cases."
      : `${countOf(cases, "passed")} of ${cases.length} passed on revision ${revision}.`;
  const badges = tally(cases).map(
    ({ status, label, count }) => markup`<span class="status ${status}">${label} ${count}</span>`,
  );
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Test report: ${name}</title><style>${STYLE}</style></head>
<body><header><small>Greenroom test report</small><h1>${name}</h1><p>${verdict}</p>${badges}</header>
<main>${ordered.map(section)}</main></body></html>
`.markup;
}
