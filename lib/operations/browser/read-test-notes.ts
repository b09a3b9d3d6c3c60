import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import { testNotes } from "@/db/schema/browser";
import { actorSchema } from "@/lib/activity/entry";
import { findNote, type Note, NOTE_KINDS } from "@/lib/browser/notes";
import { shorten } from "@/lib/engine/values";
import * as fields from "@/lib/fields";
import { defineQuery } from "../define";
import { matching, olderThan, pageInput, pageOf, pageOutput } from "../paging";

export const noteId = fields.id("From list_test_notes or create_test_note.");

export const noteKind = z
  .enum(NOTE_KINDS)
  .describe("knowledge: what the team knows about the site. persona: who a test acts as.");

const summarySchema = z.object({
  noteId: z.string().describe("A plan's knowledge_id or persona_id."),
  kind: noteKind,
  name: z.string(),
  updatedBy: actorSchema,
  updatedAt: z.string(),
});

const summaryOf = ({ id, kind, name, updatedBy, updatedAt }: Note) => ({
  noteId: id,
  kind,
  name,
  updatedBy,
  updatedAt: updatedAt.toISOString(),
});

export const listTestNotes = defineQuery({
  name: "list_test_notes",
  toolset: "plans",
  title: "List knowledge and personas",
  description:
    "Lists the notes that guide the model through a browser case's steps in plain words, newest first. A noteId is a plan's knowledge_id or persona_id.",
  permission: "read",
  input: { kind: noteKind.optional(), ...pageInput },
  output: pageOutput(summarySchema.extend({ excerpt: z.string() })),
  async handle({ tx, caller }, { kind, cursor, limit }) {
    const { workspaceId, id } = testNotes;
    const rows = await tx
      .select()
      .from(testNotes)
      .where(and(eq(workspaceId, caller.workspace.id), matching(testNotes.kind, kind), olderThan(id, cursor)))
      .orderBy(desc(id))
      .limit(limit + 1);
    const items = rows.map((note) => ({ ...summaryOf(note), excerpt: shorten(note.text, 200) }));
    return pageOf(caller, items, limit, (item) => item.noteId);
  },
});

export const getTestNote = defineQuery({
  name: "get_test_note",
  toolset: "plans",
  title: "Read a knowledge note or a persona",
  description: "Gives a note's whole text. list_test_notes supplies noteId.",
  permission: "read",
  input: { noteId },
  output: summarySchema.extend({ text: z.string() }),
  async handle({ tx, caller }, input) {
    const note = await findNote(tx, caller.workspace.id, input.noteId);
    return { ...summaryOf(note), text: note.text };
  },
});
