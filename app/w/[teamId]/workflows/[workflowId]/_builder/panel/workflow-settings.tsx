import { type Definition, nameSchema } from "@/lib/engine/definition";
import { isJsonObject } from "@/lib/json";
import { useBuilder } from "../context";
import { patched } from "../edits";
import { CheckedInput } from "../form/checked-input";
import { Labelled } from "../form/properties";
import { PlaceContext } from "../references/place";
import { readableAt } from "../references/scope";
import { Problems } from "./problems";

export function WorkflowSettings() {
  const builder = useBuilder();
  const { definition, problems, edit, readOnly } = builder;
  const change = (changes: Partial<Definition>) => edit((now) => patched(now, changes), Object.keys(changes).join());
  return (
    <>
      <Problems problems={problems} />
      <fieldset disabled={readOnly} className="min-w-0 space-y-4">
        <CheckedInput
          label="Workflow name"
          rule={nameSchema}
          value={definition.name}
          onChange={(name) => change({ name })}
        />
        <Labelled
          label="Input"
          schema={{
            type: "object",
            "x-editor": "schema",
            description: "The fields that the trigger expects. A run whose input does not fit them fails.",
          }}
          value={definition.inputSchema}
          onChange={(inputSchema) => change({ inputSchema: isJsonObject(inputSchema) ? inputSchema : undefined })}
        />
        <PlaceContext value={{ readable: readableAt(builder) }}>
          <Labelled
            label="Output"
            schema={{ description: "What a run gives back. Default: its last step’s output." }}
            value={definition.output}
            onChange={(output) => change({ output })}
          />
        </PlaceContext>
      </fieldset>
    </>
  );
}
