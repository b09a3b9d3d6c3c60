import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { linkTo } from "@/lib/config";
import { pagesOf } from "@/lib/links";

export const evidenceInput = {
  resultId: z.int32().min(1).describe("A BROWSER or MOBILE result's id, from get_test_case_results."),
  attempt: z.int32().min(1).optional().describe("From 1, where the case was retried. Default: the last."),
};

export const fileUrl = ({ workspace }: Caller, resultId: number, name: string) =>
  linkTo(pagesOf(workspace.id).evidenceFile(resultId, name));

export const WHO_MAY_FETCH = "Fetch it with this connection's token, or open it while signed in.";
