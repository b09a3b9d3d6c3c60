import type { WorkspacePage } from "@/app/_ui/page-props";
import { seatIn } from "@/lib/transports/web/dashboard";
import { savedForm } from "../saved-form";
import { Editor } from "./editor";

export const metadata = { title: "Form definition" };

export default async function DefinitionPage({ params }: WorkspacePage<"formId">) {
  const { teamId, formId } = await params;
  return <Editor saved={await savedForm(teamId, formId)} userId={(await seatIn(teamId)).user.id} />;
}
