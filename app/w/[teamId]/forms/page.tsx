import { ClipboardList } from "lucide-react";
import { count } from "@/app/_ui/format";
import { NAME_FILTERS, NamedList } from "@/app/_ui/named-list";
import { PageHeader } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { EmptyState } from "@/app/_ui/states";
import { RowLink } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { ImportForms } from "./import-forms";
import { NewForm } from "./new-form";

export const metadata = { title: "Forms" };

const QUIET = { align: "right", className: "whitespace-nowrap text-muted" } as const;

export default async function Forms({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const filters = readFilters(NAME_FILTERS, await searchParams);
  const page = await load("list_forms", { teamId, ...filters });
  const pages = pagesOf(teamId);
  const mayEdit = may(await seatIn(teamId), "edit");
  const empty = (
    <EmptyState icon={ClipboardList} title="No forms yet">
      {mayEdit
        ? "Import a form's JSON, or start from a sample with New form."
        : "Those that your team adds will be listed here."}
    </EmptyState>
  );
  return (
    <>
      <PageHeader
        title="Forms"
        description="Prove a form's routes, validation and actions. Nothing is sent."
        actions={
          mayEdit && (
            <>
              <ImportForms teamId={teamId} />
              <NewForm teamId={teamId} />
            </>
          )
        }
      />
      <NamedList
        noun="forms"
        path={pages.forms}
        filters={filters}
        page={page}
        rowKey={({ formId }) => formId}
        empty={empty}
        columns={[
          {
            header: "Name",
            className: "md:w-1/2",
            cell: ({ formId, name }) => <RowLink href={pages.form(formId)}>{name}</RowLink>,
          },
          {
            header: "Size",
            ...QUIET,
            cell: (form) => `${count(form.pages, "page")}, ${count(form.fields, "field")}`,
          },
          { header: "Revision", ...QUIET, hideOnPhone: true, cell: ({ revision }) => revision },
          { header: "Changed", ...QUIET, cell: ({ updatedAt }) => <Time value={updatedAt} /> },
        ]}
      />
    </>
  );
}
