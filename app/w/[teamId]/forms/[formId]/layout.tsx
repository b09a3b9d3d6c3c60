import type { ReactNode } from "react";
import { Delete } from "@/app/_ui/delete";
import { count } from "@/app/_ui/format";
import { PageHeader } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { TabLinks } from "@/app/_ui/tabs";
import { pagesOf } from "@/lib/links";
import { savedForm } from "./saved-form";

type Props = Pick<WorkspacePage<"formId">, "params"> & { children: ReactNode };

export default async function FormLayout({ params, children }: Props) {
  const { teamId, formId } = await params;
  const { definition, revision, may } = await savedForm(teamId, formId);
  const pages = pagesOf(teamId);
  const tabs = [
    { label: "Map", href: pages.form(formId) },
    { label: "Walk-through", href: pages.formWalk(formId) },
    { label: "Definition", href: pages.formDefinition(formId) },
  ];
  return (
    <>
      <div className="space-y-3">
        <PageHeader
          back={{ href: pages.forms, label: "Forms" }}
          title={definition.name}
          description={`Revision ${revision}, ${count(definition.pages.length, "page")}`}
          actions={
            may.operate && (
              <Delete
                operation="delete_form"
                input={{ formId }}
                noun="form"
                name={definition.name}
                description="Its test cases are deleted with it. The trends keep their results."
                then={pages.forms}
              />
            )
          }
        />
        <TabLinks label="Form" tabs={tabs} />
      </div>
      <div className="space-y-6">{children}</div>
    </>
  );
}
