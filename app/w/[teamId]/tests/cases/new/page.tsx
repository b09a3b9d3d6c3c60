import { notFound } from "next/navigation";
import { z } from "zod";
import { Badge } from "@/app/_ui/badge";
import { PageHeader } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { EDITED_HERE, TYPE_NAMES } from "../../_parts/case-types";
import { openList } from "../../_parts/load";
import { CaseEditor } from "../_editor/case-editor";
import { requestSchema } from "../_editor/request-schema";

export const metadata = { title: "New case" };

export default async function NewCasePage(props: WorkspacePage) {
  const { teamId, seat, filters } = await openList(props, { type: z.enum(EDITED_HERE) });
  if (!may(seat, "edit")) notFound();
  const { type = "BROWSER" } = filters;
  const spec = type === "API_TESTCASE" ? { requests: [{ url: "" }] } : { steps: [{ action: "open", url: "" }] };
  return (
    <>
      <PageHeader
        title="New case"
        badges={<Badge>{TYPE_NAMES[type]}</Badge>}
        back={{ href: pagesOf(teamId).testCases, label: "Cases" }}
      />
      <CaseEditor
        key={type}
        json={JSON.stringify({ type, name: "", description: "", ...spec })}
        requestSchema={requestSchema}
        mayEdit
      />
    </>
  );
}
