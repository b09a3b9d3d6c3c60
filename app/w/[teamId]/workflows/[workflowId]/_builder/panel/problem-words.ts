// A problem names a definition's JSON, for clients. Here it is put in the words of the form.
import type { Step } from "@/lib/engine/definition";
import type { Problem } from "@/lib/engine/problem";
import { labelOf, type Schema } from "../form/schema";
import type { StepType } from "../step-types";

type Types = ReadonlyMap<string, Pick<StepType, "title" | "paramsSchema">>;

/** By how the client's sentence starts. */
const SENTENCES = Object.entries({
  'A comparison needs "left"': "A condition has no value to test.",
  'Give either "cron"': "Fill in either “Cron” or “Every”.",
  "Add branches: [{id": "Add a branch.",
  'Add branches: [{"id"': "Add a step under its “Each” branch.",
  "Add one, such as trigger/": "Choose one.",
  "Call validate_workflow": "Open that workflow to see them.",
  "Correct the params": "",
  "Let the inner steps end": "Link what comes afterwards to the repeater or the agent itself.",
  "Set saveAs: ": "On the step that answers, set “Save the output as” to response, under More options.",
  "Use a workflowId": "Choose another.",
  "Use next, or route": "Remove them. To branch, add a Switch or Conditions step.",
  "Write {left": "",
});

const NAMES: [RegExp, string][] = [
  [/^"\w+" needs a "right"\.$/, "A condition has nothing to compare with."],
  [/^Add (\d+) to the next of/, "Connect step $1 to"],
  [/^Publish [\da-f-]{36}/i, "Publish it"],
  [/(?<![.\w])"?forEach\b"?/g, "“Run for each item of”"],
  [/(?<![.\w])saveAs\b/g, "“Save the output as”"],
  [/(?<![.\w])timeoutSeconds\b/g, "“Time limit”"],
  [/(?<![.\w])testingData\b/g, "“Sample output”"],
  [/\bretry or onError\b/g, "“Tries” or “If it fails”"],
  [/"when"/g, "condition"],
  [/\bparams\b(?![.[])/g, "settings"],
];

function reworded(text: string, types: Types) {
  const known = SENTENCES.find(([start]) => text.startsWith(start))?.[1];
  const titled = text.replace(/\b[a-z]+(\/[a-z_-]+)+/g, (key) => types.get(key)?.title ?? key);
  return known ?? NAMES.reduce((words, [name, label]) => words.replace(name, label), titled);
}

/** "url: Required: expected string; …" as a sentence for each field. */
function byField(message: string, { params = {} }: Step, { properties = {} }: Schema) {
  return message
    .replace(/\.$/, "")
    .split("; ")
    .map((clause) => {
      const [, name = "", inner = "", fault = ""] = /^(\w+)(\S*): (.*)$/s.exec(clause) ?? [];
      if (!Object.hasOwn(properties, name)) return `${clause}.`;
      const label = `“${properties[name]?.title ?? labelOf(name)}”`;
      const place = label + inner.replace(/\[(\d+)\]/g, (_, index) => `, item ${+index + 1}`).replaceAll(".", ", ");
      return params[name] === undefined || fault.startsWith("Required") ? `Fill in ${place}.` : `${place}: ${fault}.`;
    })
    .join(" ");
}

export function problemWords(
  { code, message, fix }: Omit<Problem, "stepNumber">,
  step: Step | undefined,
  types: Types,
) {
  const schema = step && (types.get(step.key)?.paramsSchema as Schema | undefined);
  const isOfFields = schema && code === "INVALID_PARAMS" && /^\w+\S*: /.test(message);
  return `${isOfFields ? byField(message, step, schema) : reworded(message, types)} ${reworded(fix, types)}`.trim();
}
