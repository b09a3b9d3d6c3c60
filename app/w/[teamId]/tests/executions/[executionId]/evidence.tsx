// What a browser kept of one attempt at a case.
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/app/_ui/button";
import { Code } from "@/app/_ui/code";
import { capitalised, count, formatDuration } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { Section } from "@/app/_ui/page";
import { Paging } from "@/app/_ui/paging";
import { ask } from "@/lib/transports/web/dashboard";

interface Attempt {
  teamId: string;
  resultId: number;
  attempt: number;
}

/** The session's cookie is for the host that the page came from. */
function pathOf(url: string) {
  const { pathname, search } = new URL(url);
  return pathname + search;
}

export async function Screenshots(attempt: Attempt) {
  const answer = await ask("get_screenshots", attempt);
  if (!answer.ok) return <Notice tone="neutral" title="No evidence was kept of this attempt." />;
  const { screenshots } = answer.result;
  if (screenshots.length === 0) return null;
  return (
    <Section title="Screenshots">
      {screenshots.map(({ stepNumber, url }) => (
        <figure key={stepNumber} className="space-y-1">
          <a href={pathOf(url)} target="_blank" rel="noreferrer" className="block w-fit rounded-lg">
            <img
              src={pathOf(url)}
              alt={`The page at step ${stepNumber}`}
              loading={screenshots.length > 1 ? "lazy" : "eager"}
              className="max-h-[32rem] min-h-24 rounded-lg border"
            />
          </a>
          <figcaption className="text-xs text-muted">Step {stepNumber}</figcaption>
        </figure>
      ))}
    </Section>
  );
}

interface LogProps<Entry> {
  name: "console" | "network";
  page: { items: Entry[]; nextCursor: string | null; omitted: number };
  line(entry: Entry): { mark: ReactNode; text: string; isError: boolean };
}

function Log<Entry extends { stepNumber: number }>({ name, page, line }: LogProps<Entry>) {
  const { items, nextCursor, omitted } = page;
  const more = omitted > 0 && `${count(omitted, "later entry was", "later entries were")} not kept.`;
  return (
    <Section title={capitalised(name)} description={items.length === 0 ? "Nothing was logged." : more}>
      {items.length > 0 && (
        <ol
          tabIndex={0}
          aria-label={`The ${name} log`}
          className="max-h-80 divide-y overflow-y-auto rounded-lg border font-mono text-xs/5"
        >
          {items.map((entry, index) => {
            const { mark, text, isError } = line(entry);
            return (
              <li key={index} className="flex gap-3 px-3 py-1">
                <span className={`w-14 shrink-0 ${isError ? "text-bad" : "text-muted"}`}>{mark}</span>
                <span className="min-w-0 flex-1 whitespace-pre-wrap wrap-anywhere">{text}</span>
                <span className="shrink-0 text-muted">Step {entry.stepNumber}</span>
              </li>
            );
          })}
        </ol>
      )}
      <Paging nextCursor={nextCursor} param={name} label={`Pages of the ${name} log`} />
    </Section>
  );
}

export async function Logs({ of, cursors }: { of: Attempt; cursors: { console?: string; network?: string } }) {
  const [logged, requested] = await Promise.all([
    ask("get_console_logs", { ...of, cursor: cursors.console, limit: 200 }),
    ask("get_network_logs", { ...of, cursor: cursors.network, limit: 200 }),
  ]);
  if (!logged.ok || !requested.ok) return null;
  return (
    <>
      <Log
        name="console"
        page={logged.result}
        line={({ level, text }) => ({ mark: level, text, isError: level === "error" })}
      />
      <Log
        name="network"
        page={requested.result}
        line={({ method, url, status, durationMs, failure }) => ({
          mark: status ?? (failure ? "failed" : "open"),
          text: `${method} ${url}${durationMs === undefined ? "" : ` (${formatDuration(durationMs)})`}${failure ? `\n${failure}` : ""}`,
          isError: failure !== undefined || (status ?? 0) >= 400,
        })}
      />
    </>
  );
}

export async function Trace(attempt: Attempt) {
  const answer = await ask("get_trace_url", attempt);
  if (!answer.ok) return null;
  const { url, reason } = answer.result;
  const howToOpen = (
    <>
      Open it with <Code>npx playwright show-trace</Code>. It holds the site’s headers, cookies and bodies.
    </>
  );
  return (
    <Section title="Trace" description={reason ?? howToOpen}>
      {url && (
        <a href={pathOf(url)} download className={buttonClass()}>
          <Download />
          Download trace
        </a>
      )}
    </Section>
  );
}
