import { ClipboardList } from "lucide-react";
import { z } from "zod";
import { FilterBar, SearchFilter } from "@/app/_ui/filters";
import { count } from "@/app/_ui/format";
import { PageHeader } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { EmptyState, NoMatches } from "@/app/_ui/states";
import { RowLink, Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { plainText } from "@/lib/fields";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { ImportForms } from "./import-forms";
import { NewForm } from "./new-form";

export const metadata = { title: "Forms" };

const QUIET = { align: "right", className: "whitespace-nowrap text-muted" } as const;

export default async function Forms({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const filters = readFilters({ search: plainText(200), cursor: z.guid() }, await searchParams);
  const { items, nextCursor } = await load("list_forms", { teamId, ...filters });
  const pages = pagesOf(teamId);
  const mayEdit = may(await seatIn(teamId), "edit");
  const isFiltered = Object.keys(filters).length > 0;
  const empty = isFiltered ? (
    <NoMatches noun="forms" clear={pages.forms} />
  ) : (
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
      <div className="space-y-3">
        {(isFiltered || items.length > 0) && (
          <FilterBar>
            <SearchFilter name="search" label="Search by name" />
          </FilterBar>
        )}
        <Table
          label="Forms"
          terse
          rows={items}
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
        <Paging nextCursor={nextCursor} />
      </div>
    </>
  );
}
