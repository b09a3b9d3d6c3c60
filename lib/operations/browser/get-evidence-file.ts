import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { evidenceFiles as files } from "@/db/schema/browser";
import { noEvidence } from "@/lib/evidence/find";
import * as fields from "@/lib/fields";
import { defineQuery } from "../define";
import { evidenceInput } from "./evidence";

/** It answers with a file, so it has a route of its own and is not in the catalogue. */
export const getEvidenceFile = defineQuery({
  name: "get_evidence_file",
  toolset: "plans",
  title: "Download evidence",
  description: "Gives a screenshot or a trace.",
  permission: "read",
  input: { resultId: evidenceInput.resultId, name: fields.name },
  output: z.object({ body: z.custom<BodyInit>(), contentType: z.string(), fileName: z.string() }),
  async handle({ tx, caller }, { resultId, name }) {
    const [file] = await tx
      .select()
      .from(files)
      .where(and(eq(files.workspaceId, caller.workspace.id), eq(files.resultId, resultId), eq(files.name, name)));
    if (!file) throw noEvidence(caller, `file ${name} for result ${resultId}`);
    return {
      body: new Uint8Array(file.content),
      contentType: file.stepNumber === null ? "application/zip" : "image/png",
      fileName: `result-${resultId}-${file.name}`,
    };
  },
});
