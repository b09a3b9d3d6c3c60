import { eq, sql } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { sqlStateOf } from "@/db/client";
import { testNotes } from "@/db/schema/browser";
import { testPlans } from "@/db/schema/plans";
import { actorOf, changesBetween } from "@/lib/activity/entry";
import { findNote, guidedBy, isNote, type Note, NOTE_NOUNS } from "@/lib/browser/notes";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { disarmPlans } from "@/lib/plans/disarm";
import { lockPlans } from "@/lib/plans/rows";
import { defineChange } from "../define";
import { disarmed } from "../plans/fields";
import { noteId, noteKind } from "./read-test-notes";

const text = z
  .string()
  .trim()
  .min(1, "Must not be empty")
  .max(LIMITS.testNoteChars)
  .describe("It is sent to the workspace's model, so put no password in it.");

const output = z.object({ noteId: z.string() });

type Named = Pick<Note, "id" | "kind" | "name">;

const happened = (verb: string, { id, kind, name }: Named) => ({
  summary: `${verb} the ${NOTE_NOUNS[kind]} “${name}”`,
  target: { type: "test_note", id, name },
});

const refuseTakenName =
  ({ kind, name }: Named) =>
  (error: unknown) => {
    if (sqlStateOf(error) !== "23505") throw error;
    throw new Refusal(
      "INVALID_INPUT",
      `name: There is already a ${NOTE_NOUNS[kind]} named “${name}”.`,
      "Use another name.",
    );
  };

export const createTestNote = defineChange({
  name: "create_test_note",
  toolset: "plans",
  title: "Create a knowledge note or a persona",
  description:
    "Saves a note that guides the model through a browser case's steps in plain words. Pass its noteId to create_test_plan as knowledge_id or persona_id.",
  permission: "edit",
  action: "test_notes.created",
  input: { kind: noteKind, name: fields.name, text },
  output,
  async handle({ tx, caller }, { kind, name, text }) {
    const note = { workspaceId: caller.workspace.id, id: uuid(), kind, name, text, updatedBy: actorOf(caller) };
    await tx.insert(testNotes).values(note).catch(refuseTakenName(note));
    return { result: { noteId: note.id }, entry: happened("created", note) };
  },
});

export const updateTestNote = defineChange({
  name: "update_test_note",
  toolset: "plans",
  title: "Change a knowledge note or a persona",
  description:
    "Changes a note's name or text. After a new text, the steps that it guided are resolved again. list_test_notes supplies noteId.",
  permission: "edit",
  action: "test_notes.updated",
  input: { noteId, name: fields.name.optional(), text: text.optional() },
  output: output.extend({ disarmed }),
  async handle({ tx, caller }, input) {
    const old = await findNote(tx, caller.workspace.id, input.noteId);
    const { name = old.name, text = old.text } = input;
    const changes = changesBetween({ name: old.name, text: old.text }, { name, text });
    if (!changes) return { result: { noteId: old.id, disarmed: [] }, entry: null };
    const edited = { uses: guidedBy(old), what: `the ${NOTE_NOUNS[old.kind]} “${name}”` };
    const result = { noteId: old.id, disarmed: text === old.text ? [] : await disarmPlans(tx, caller, edited) };
    await tx
      .update(testNotes)
      .set({ name: input.name, text: input.text, updatedBy: actorOf(caller), updatedAt: sql`now()` })
      .where(isNote(old))
      .catch(refuseTakenName({ ...old, name }));
    return { result, entry: { ...happened("changed", { ...old, name }), ...changes } };
  },
});

export const deleteTestNote = defineChange({
  name: "delete_test_note",
  toolset: "plans",
  title: "Delete a knowledge note or a persona",
  description: "Deletes a note for good. It is refused while a plan names it. list_test_notes supplies noteId.",
  permission: "operate",
  action: "test_notes.deleted",
  destructive: true,
  input: { noteId },
  output,
  async handle({ tx, caller }, input) {
    const note = await findNote(tx, caller.workspace.id, input.noteId);
    await lockPlans(tx, note.workspaceId);
    const plans = await tx.select().from(testPlans).where(eq(testPlans.workspaceId, note.workspaceId));
    const plan = plans.find(guidedBy(note));
    if (plan) {
      const message = `The plan “${plan.name}” uses the ${NOTE_NOUNS[note.kind]} “${note.name}”.`;
      throw new Refusal("INVALID_INPUT", message, "Give that plan another with update_test_plan first.");
    }
    await tx.delete(testNotes).where(isNote(note));
    return { result: { noteId: note.id }, entry: { ...happened("deleted", note), before: { text: note.text } } };
  },
});
