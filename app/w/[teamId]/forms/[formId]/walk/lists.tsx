// The pages that list things: tasks, a repeat's rows, and the answers to check.
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { isEmpty, member, type Value } from "@/lib/engine/values";
import type { Field, Page } from "@/lib/journeys/model/form";
import type { Journey, Move } from "@/lib/journeys/run/journey";
import type { RowsStop } from "@/lib/journeys/run/router";
import { TASK_WORDS } from "@/lib/journeys/scenarios/words";
import { titleOf } from "../use-form";

export interface Following {
  journey: Journey;
  follow(link: Exclude<Move, { control: "submit" }>): void;
}

function answerInWords(field: Field, value: Value): string {
  if (Array.isArray(value)) return value.map((item) => answerInWords(field, item)).join(", ");
  const label = field.choices.find(({ id }) => id === value)?.label;
  if (label) return label;
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value !== "object" || !value) return String(value ?? "");
  if (field.source.type === "features") return String(member(value.geometry, "type") ?? "Feature");
  return field.source.type === "files" ? String(value.name) : Object.values(value).join(", ");
}

function Answers({ fields, read }: { fields: Field[]; read(id: string): Value }) {
  return (
    <dl className="grid gap-x-4 gap-y-1 sm:grid-cols-2">
      {fields.map((field) => (
        <div key={field.id} className="contents wrap-anywhere">
          <dt className="text-muted">{field.source.label || field.id}</dt>
          <dd>{isEmpty(read(field.id)) ? "Not answered" : answerInWords(field, read(field.id))}</dd>
        </div>
      ))}
    </dl>
  );
}

function Group({
  title,
  verb,
  onClick,
  children,
}: {
  title: string;
  verb: string;
  onClick(): void;
  children: ReactNode;
}) {
  return (
    <li className="space-y-1 py-3">
      <div className="flex items-center justify-between gap-3">
        <h3 className="min-w-0 font-medium wrap-anywhere">{title}</h3>
        <Button size="sm" aria-label={`${verb} ${title}`} onClick={onClick}>
          {verb}
        </Button>
      </div>
      {children}
    </li>
  );
}

const LIST = "divide-y border-y empty:hidden";

export function Summary({ journey, follow }: Following) {
  const { trail, router } = journey.walk ?? {};
  const places = [...(trail?.values() ?? [])].filter(({ page }) => page.fields.length > 0);
  return (
    <ul className={LIST}>
      {places.map(({ page, row }, index) => {
        const inRow = page.repeat && member(journey.read(page.repeat.id), row ?? 0);
        const read = (id: string) => (page.repeat ? member(inRow, id) : journey.read(id));
        const wasAsked = ({ id, when }: Field) =>
          !when || (page.repeat ? read(id) !== undefined : router?.context.has(id));
        return (
          <Group
            key={index}
            title={row === undefined ? titleOf(page) : `${titleOf(page)} ${row + 1}`}
            verb="Change"
            onClick={() => follow({ control: "change", pageId: page.id, repeatIndex: row })}
          >
            <Answers fields={page.fields.filter(wasAsked)} read={read} />
          </Group>
        );
      })}
    </ul>
  );
}

export function Rows({ journey, follow, at: { repeat, rows } }: Following & { at: RowsStop }) {
  return (
    <ul className={LIST}>
      {Array.from({ length: rows }, (_, index) => {
        const read = (id: string) => member(member(journey.read(repeat.id), index), id);
        return (
          <Group
            key={index}
            title={`Row ${index + 1}`}
            verb="Remove"
            onClick={() => follow({ control: "removeRow", repeatIndex: index })}
          >
            <Answers fields={repeat.fields.filter(({ id }) => read(id) !== undefined)} read={read} />
          </Group>
        );
      })}
    </ul>
  );
}

export function Tasks({ journey, follow, page }: Following & { page: Page }) {
  return (
    <ul className={LIST}>
      {page.tasks.map(({ id, title = id, required }) => {
        const status = journey.walk?.tasks.get(id) ?? "notStarted";
        const name = required ? title : `${title} (optional)`;
        return (
          <li key={id} className="flex min-h-11 items-center justify-between gap-3 py-2 wrap-anywhere">
            {status === "cannotStart" || status === "notApplicable" ? (
              <span className="text-muted">{name}</span>
            ) : (
              <button
                type="button"
                className="link min-h-6 text-left font-medium"
                onClick={() => follow({ control: "selectTask", taskId: id })}
              >
                {name}
              </button>
            )}
            <Badge tone={status === "completed" ? "good" : status === "inProgress" ? "info" : "neutral"}>
              {TASK_WORDS[status]}
            </Badge>
          </li>
        );
      })}
    </ul>
  );
}
