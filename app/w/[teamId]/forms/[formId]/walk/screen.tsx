import { ChevronLeft, Plus, WandSparkles } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import { count } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import type { Value } from "@/lib/engine/values";
import { isBlank } from "@/lib/journeys/answers/read";
import { sampleOf } from "@/lib/journeys/answers/samples";
import type { Journey } from "@/lib/journeys/run/journey";
import type { Stop } from "@/lib/journeys/run/router";
import type { Recording } from "@/lib/journeys/scenarios/recording";
import { ENDINGS } from "@/lib/journeys/scenarios/words";
import { titleOf } from "../use-form";
import { type Following, Rows, Summary, Tasks } from "./lists";
import { Question } from "./question";

type Typed = ReadonlyMap<string, Value>;

/** A sample can reveal another field, so each is filled in its turn. */
function withSamples({ journey, today }: Recording, typed: Typed) {
  const filled = new Map(typed);
  for (const { id } of journey.walk?.at.page.fields ?? []) {
    const shown = journey.fields((field) => filled.get(field.id)).find(({ field }) => field.id === id);
    if (shown && isBlank(shown.value)) filled.set(id, sampleOf(shown.field.source, { today, choices: shown.choices }));
  }
  return filled;
}

function Outcome({ journey: { ended, held, errors } }: { journey: Journey }) {
  const { status, message } = ended ?? held ?? {};
  if (!status) return null;
  if (errors.length > 0)
    return (
      <Notice tone="bad" role="alert" title="There is a problem">
        {errors.map((error, index) => (
          <p key={index}>{error.message}</p>
        ))}
      </Notice>
    );
  const tone = status === "completed" ? "good" : status === "exited" ? "info" : "bad";
  return (
    <Notice tone={tone} role="status" title={`This journey ${ENDINGS[status]}`}>
      {message}
    </Notice>
  );
}

function headingOf({ form }: Journey, at: Stop | undefined) {
  if (!at || (at.kind !== "page" && at.kind !== "rows")) return "The end";
  if (at.kind === "page") return at.row === undefined ? titleOf(at.page) : `${titleOf(at.page)} ${at.row + 1}`;
  const title = form.definition.repeats?.find(({ id }) => id === at.repeat.id)?.title ?? titleOf(at.first);
  return `${title}: ${count(at.rows, "row")} added`;
}

/** What the respondent sees. It is mounted anew for each move, which clears what was typed. */
export function Screen({ recording, onMoved }: { recording: Recording; onMoved(): void }) {
  const { journey } = recording;
  const [typed, setTyped] = useState<Typed>(new Map());
  const [samplings, setSamplings] = useState(0);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => void (recording.moves > 0 && heading.current?.focus()), [recording]);

  const { at, previous } = journey.walk ?? {};
  const fields = journey.ended ? [] : journey.fields(({ id }) => typed.get(id));
  const page = !journey.ended && at?.kind === "page" ? at.page : undefined;
  const rows = !journey.ended && at?.kind === "rows" ? at : undefined;
  const following: Following = {
    journey,
    follow(link) {
      recording.follow(link);
      onMoved();
    },
  };
  function fillIn() {
    setTyped(withSamples(recording, typed));
    setSamplings(samplings + 1);
  }

  return (
    <form
      noValidate
      className="mx-auto max-w-xl space-y-5"
      onSubmit={(event) => {
        event.preventDefault();
        recording.submit(typed);
        onMoved();
      }}
    >
      <div className="space-y-2">
        {page && previous && (
          <Button variant="ghost" size="sm" className="-ml-2.5" onClick={() => following.follow({ control: "back" })}>
            <ChevronLeft />
            Back
          </Button>
        )}
        <h2 ref={heading} tabIndex={-1} className="text-lg font-semibold tracking-tight wrap-anywhere outline-none">
          {headingOf(journey, at)}
        </h2>
      </div>
      <Outcome journey={journey} />
      {page?.kind === "summary" && <Summary {...following} />}
      {page?.kind === "taskList" && <Tasks {...following} page={page} />}
      {rows && <Rows {...following} at={rows} />}
      {fields.map(({ field: { id, source }, ...shown }) => (
        <Question
          key={`${samplings} ${id}`}
          {...{ source, ...shown }}
          error={journey.errors.find(({ fieldId }) => fieldId === id)}
          onChange={(value) => setTyped((before) => new Map(before).set(id, value))}
        />
      ))}
      {rows && rows.rows < rows.repeat.min && (
        <p className="text-muted">Add at least {count(rows.repeat.min, "row")}.</p>
      )}
      {(rows || (page && page.kind !== "exit")) && (
        <div className="flex flex-wrap gap-2">
          <Button type="submit" variant="primary" disabled={rows && rows.rows < rows.repeat.min}>
            {page?.kind === "summary" ? "Submit" : "Continue"}
          </Button>
          {rows && rows.rows < rows.repeat.max && (
            <Button onClick={() => following.follow({ control: "addRow" })}>
              <Plus />
              Add another
            </Button>
          )}
          {fields.length > 0 && (
            <Button variant="ghost" onClick={fillIn}>
              <WandSparkles />
              Fill with samples
            </Button>
          )}
        </div>
      )}
    </form>
  );
}
