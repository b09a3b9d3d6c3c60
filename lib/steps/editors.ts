import { conditionSchema } from "@/lib/engine/definition";

/** How the builder lets a person enter a param, where its type alone does not say. */
export type Editor =
  | "condition"
  | "javascript"
  | "sql"
  | "prose"
  | "schema"
  | "store"
  | "model"
  | "workflow"
  | "step"
  | "tool"
  | `integration:${string}`;

/** For a param's `.meta()`. */
export const editor = (name: Editor) => ({ "x-editor": name });

export const conditionParam = conditionSchema.meta(editor("condition"));
