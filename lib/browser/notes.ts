import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { testNotes } from "@/db/schema/browser";
import { notFound } from "@/lib/errors";
import { DEFAULT_PERSONA, NO_KNOWLEDGE, type Settings } from "@/lib/plans/settings";

export const NOTE_KINDS = ["knowledge", "persona"] as const;
export type NoteKind = (typeof NOTE_KINDS)[number];

export const NOTE_NOUNS: Record<NoteKind, string> = { knowledge: "knowledge note", persona: "persona" };

export type Note = typeof testNotes.$inferSelect;

export const isNote = ({ workspaceId, id }: Pick<Note, "workspaceId" | "id">) =>
  and(eq(testNotes.workspaceId, workspaceId), eq(testNotes.id, id));

/** `id` may be any text, as a plan's knowledge_id and persona_id are. Refuses one that is no note of that kind. */
export async function findNote(tx: Transaction, workspaceId: string, id: string, kind?: NoteKind): Promise<Note> {
  const isId = z.guid().safeParse(id).success;
  const [note] = isId ? await tx.select().from(testNotes).where(isNote({ workspaceId, id })) : [];
  if (note && (kind ?? note.kind) === note.kind) return note;
  throw notFound(kind ? NOTE_NOUNS[kind] : "note", id, "list_test_notes");
}

export async function requireNotes(tx: Transaction, workspaceId: string, { knowledgeId, personaId }: Settings) {
  if (knowledgeId !== NO_KNOWLEDGE) await findNote(tx, workspaceId, knowledgeId, "knowledge");
  if (personaId !== DEFAULT_PERSONA) await findNote(tx, workspaceId, personaId, "persona");
}

export const guidedBy =
  ({ id }: Note) =>
  ({ settings }: { settings: Settings }) =>
    [settings.knowledgeId, settings.personaId].some((named) => named.toLowerCase() === id);
