import type { WorkspacePage } from "@/app/_ui/page-props";
import { unsupportedIn } from "@/lib/journeys/import/import";
import { LIMITS } from "@/lib/limits";
import { load } from "@/lib/transports/web/dashboard";
import { Unsupported } from "../unsupported";
import { FormMap } from "./_map/form-map";
import { savedForm } from "./saved-form";

export const metadata = { title: "Form" };

export default async function MapPage({ params }: WorkspacePage<"formId">) {
  const { teamId, formId } = await params;
  const saved = await savedForm(teamId, formId);
  const { items } = await load("list_form_cases", { teamId, formId, limit: LIMITS.casesPerForm });
  return (
    <>
      <Unsupported parts={unsupportedIn(saved.definition)} />
      <FormMap key={saved.revision} saved={saved} cases={items} />
    </>
  );
}
