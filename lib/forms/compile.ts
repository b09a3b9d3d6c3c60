import { Refusal } from "@/lib/errors";
import { compileForm, isError } from "@/lib/journeys/model/compile";
import type { FormDefinition } from "@/lib/journeys/model/definition";

const SHOWN = 3;

export function compileOrRefuse(definition: FormDefinition, lead: string) {
  const { form, problems } = compileForm(definition);
  if (form) return form;
  const errors = problems.filter(isError);
  const shown = errors.slice(0, SHOWN);
  const more = errors.length > SHOWN ? ` There are ${errors.length - SHOWN} more.` : "";
  throw new Refusal(
    errors[0]?.code === "LIMIT_EXCEEDED" ? "LIMIT_EXCEEDED" : "INVALID_INPUT",
    `${lead} ${shown.map(({ message }) => message).join(" ")}${more}`,
    [...new Set(shown.map(({ fix }) => fix))].join(" "),
  );
}
