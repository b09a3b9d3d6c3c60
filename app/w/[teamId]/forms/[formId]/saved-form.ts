import { notFound } from "next/navigation";
import { cache } from "react";
import { may } from "@/lib/access/permissions";
import type { FormDefinition } from "@/lib/journeys/model/definition";
import { load, seatIn } from "@/lib/transports/web/dashboard";

export interface SavedForm {
  teamId: string;
  formId: string;
  revision: number;
  definition: FormDefinition;
  may: Record<"edit" | "test" | "operate", boolean>;
}

/** Read once for a layout and its page. */
export const savedForm = cache(async (teamId: string, formId: string): Promise<SavedForm> => {
  const seat = await seatIn(teamId);
  const { revision, definition = notFound() } = await load("get_form", { teamId, formId });
  const allowed = { edit: may(seat, "edit"), test: may(seat, "test"), operate: may(seat, "operate") };
  return { teamId, formId, revision, definition, may: allowed };
});
