import { z } from "zod";
import type { Transaction } from "@/db/client";
import { inWorkspace } from "@/db/workspace";
import type { Caller } from "@/lib/access/seat";
import { formTarget, loadForm, type LoadedForm } from "@/lib/forms/find";
import { outlineOf, saveForm } from "@/lib/forms/save";
import { formProblemSchema, type FormProblem } from "@/lib/journeys/model/definition";
import type { Form } from "@/lib/journeys/model/form";
import { addUsage } from "@/lib/runs/usage";
import { leading, responseBudget } from "../budget";

export const problemFields = {
  problems: z.array(formProblemSchema),
  problemCount: z.number().describe("More than are listed, where they did not all fit."),
};

const MOST_PROBLEMS = 500;

export const reportProblems = (caller: Caller, problems: FormProblem[]) => ({
  problems: leading(problems.slice(0, MOST_PROBLEMS), responseBudget(caller) / 3),
  problemCount: problems.length,
});

export const savedFields = { formId: z.string(), revision: z.number(), ...problemFields };

export async function addForm(tx: Transaction, caller: Caller, form: Form, verb: string) {
  const saved = await saveForm(tx, caller, form);
  const { name } = form.definition;
  return {
    result: { ...saved, ...reportProblems(caller, form.problems) },
    entry: {
      summary: `${verb} the form “${name}”`,
      target: formTarget({ id: saved.formId, name }),
      after: outlineOf(form),
    },
  };
}

export const testedSchema = z.object({
  source: z.literal("saved"),
  org: z.string(),
  formId: z.string(),
  ssId: z.string().describe("The ID of the revision."),
  versionNum: z.number().describe("Its number."),
  definitionFingerprint: z.string(),
});

/** Works on the newest revision with no transaction open. A call that succeeds counts one API unit. */
export async function withForm<Result>(caller: Caller, formId: string, work: (loaded: LoadedForm) => Promise<Result>) {
  const result = await work(await inWorkspace(caller.workspace.id, (tx) => loadForm(tx, caller, formId)));
  if (caller.connection) await inWorkspace(caller.workspace.id, (tx) => addUsage(tx, caller, { apiUnits: 1 }));
  return result;
}
