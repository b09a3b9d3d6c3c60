import { useState } from "react";
import { compileOrRefuse } from "@/lib/forms/compile";
import type { Page } from "@/lib/journeys/model/form";
import type { SavedForm } from "./saved-form";

/** Compiled once. Key the component by the revision. */
export const useForm = ({ definition }: SavedForm) =>
  useState(() => compileOrRefuse(definition, "The form cannot be run."))[0];

export const titleOf = ({ id, source }: Page) => source.title || id;
