import type { WorkspacePage } from "@/app/_ui/page-props";
import { savedForm } from "../saved-form";
import { WalkThrough } from "./walk-through";

export const metadata = { title: "Form walk-through" };

export default async function WalkPage({ params }: WorkspacePage<"formId">) {
  const { teamId, formId } = await params;
  const saved = await savedForm(teamId, formId);
  return <WalkThrough key={saved.revision} saved={saved} />;
}
