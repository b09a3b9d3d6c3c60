"use client";

import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { CodeBlock, JsonView } from "@/app/_ui/code";
import { count } from "@/app/_ui/format";
import { Card } from "@/app/_ui/page";
import { asText, shorten, Values, valuesOf } from "@/app/_ui/values";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import type { ShownAttempt } from "@/lib/operations/runs/fit-attempts";
import { StepName } from "./step-name";
import { type AttemptProps, WholeAttempt } from "./whole-attempt";

/** A step with forEach holds back one write for each item. */
const writesIn = (output: Json) =>
  [output]
    .flat()
    .flatMap((held) => (isJsonObject(held) && isJsonObject(held.resolvedParameters) ? [held.resolvedParameters] : []));

function Request({ request: { method, url, query, headers, body } }: { request: JsonObject }) {
  const lists = Object.entries({ Query: query, Headers: headers });
  return (
    <>
      <p className="flex items-baseline gap-2.5 font-mono text-[0.8125rem]">
        <span className="rounded bg-info-soft px-1.5 py-0.5 text-xs font-semibold text-info">{asText(method)}</span>{" "}
        <span className="min-w-0 wrap-anywhere">{shorten(asText(url))}</span>
      </p>
      {lists.map(
        ([title, list]) =>
          isJsonObject(list) && (
            <div key={title} className="space-y-1">
              <p className="text-xs font-medium text-muted">{title}</p>
              <Values values={valuesOf(list)} />
            </div>
          ),
      )}
      {typeof body === "string" ? (
        <CodeBlock label="Body" text={body} />
      ) : (
        body !== undefined && <JsonView label="Body" value={body} />
      )}
    </>
  );
}

const FIRST_SHOWN = 3;

function Writes({ attempt }: { attempt: ShownAttempt }) {
  const [all, setAll] = useState(false);
  const writes = writesIn(attempt.output);
  return (
    <>
      {writes.slice(0, all ? undefined : FIRST_SHOWN).map((write, index) => (
        <div key={index} className="space-y-3 not-first:border-t not-first:pt-3">
          {attempt.key === "http/request" ? <Request request={write} /> : <Values values={valuesOf(write)} />}
        </div>
      ))}
      {writes.length === 0 && !attempt.outputOmitted && <p className="text-muted">Its details are not available.</p>}
      {!all && writes.length > FIRST_SHOWN && (
        <Button size="sm" onClick={() => setAll(true)}>
          Show all {count(writes.length, "write")}
        </Button>
      )}
    </>
  );
}

export function HeldWrite({ kind, ...of }: AttemptProps & { kind?: string }) {
  return (
    <Card>
      <div className="flex items-center justify-between gap-4 border-b px-4 py-2.5">
        <StepName attempt={of.attempt} />
        <span className="shrink-0 text-xs text-muted">{kind}</span>
      </div>
      <div className="space-y-3 p-4">
        <WholeAttempt {...of}>{(whole) => <Writes attempt={whole} />}</WholeAttempt>
      </div>
    </Card>
  );
}
