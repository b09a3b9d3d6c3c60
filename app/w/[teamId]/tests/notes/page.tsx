import { NotebookText, Plus } from "lucide-react";
import { z } from "zod";
import { ButtonLink } from "@/app/_ui/button";
import { Delete } from "@/app/_ui/delete";
import { capitalised } from "@/app/_ui/format";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { withQuery } from "@/app/_ui/query";
import { EmptyState } from "@/app/_ui/states";
import { RowLink, Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { UrlSheet } from "@/app/_ui/url-sheet";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { TestsHeader } from "../_parts/header";
import { NoteForm } from "./note-form";

export const metadata = { title: "Notes" };

export default async function NotesPage({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const seat = await seatIn(teamId);
  const shape = { cursor: z.uuid(), note: z.literal("new").or(z.uuid()) };
  const { cursor, note: opened } = readFilters(shape, await searchParams);
  const { items, nextCursor } = await load("list_test_notes", { teamId, cursor });
  const note = opened && opened !== "new" ? await load("get_test_note", { teamId, noteId: opened }) : undefined;
  const here = (note?: string) => withQuery(pagesOf(teamId).testNotes, { cursor, note });
  const mayEdit = may(seat, "edit");
  const add = (
    <ButtonLink variant="primary" href={here("new")} scroll={false} prefetch={false}>
      <Plus />
      Add note
    </ButtonLink>
  );
  return (
    <>
      <TestsHeader teamId={teamId} actions={mayEdit && add} />
      <Table
        label="Notes"
        rows={items}
        rowKey={({ noteId }) => noteId}
        terse
        empty={
          <EmptyState icon={NotebookText} title="No notes yet">
            Notes guide the model through steps in plain words: what you know about a site, and who a test acts as.
          </EmptyState>
        }
        columns={[
          {
            header: "Note",
            cell: ({ noteId, name, excerpt }) => (
              <>
                <RowLink href={here(noteId)} scroll={false}>
                  {name}
                </RowLink>
                <p className="line-clamp-1 text-xs text-muted wrap-anywhere">{excerpt}</p>
              </>
            ),
          },
          { header: "Kind", className: "text-muted", cell: ({ kind }) => capitalised(kind) },
          {
            header: "Changed",
            className: "whitespace-nowrap text-muted",
            cell: ({ updatedAt }) => <Time value={updatedAt} />,
          },
          {
            header: "Actions",
            unlabelled: true,
            align: "right",
            cell: ({ noteId, name }) =>
              may(seat, "operate") && (
                <Delete
                  operation="delete_test_note"
                  input={{ noteId }}
                  noun="note"
                  name={name}
                  description="This cannot be undone."
                />
              ),
          },
        ]}
      />
      <Paging nextCursor={nextCursor} />
      {(note ?? (opened && mayEdit)) && (
        <UrlSheet key={opened} title={note?.name ?? "Add a note"} closeHref={here()} deliberate={mayEdit}>
          <NoteForm note={note} mayEdit={mayEdit} />
        </UrlSheet>
      )}
    </>
  );
}
