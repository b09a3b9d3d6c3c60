"use client";

import { Choose } from "@/app/_ui/choose";
import { Field, Input } from "@/app/_ui/field";
import { Rows } from "@/app/_ui/rows";
import type { CaseSpec, MOCK_FAILURES } from "@/lib/cases/spec";
import { stepAt } from "../outline";
import { JsonField } from "./json-field";
import { Narrowed } from "./narrowed";
import { ChoosePlace, type ListProps } from "./parts";

type Mock = CaseSpec["mocks"][number];

const OUTCOMES = {
  output: "Gives this output",
  STEP_FAILED: "Fails",
  HTTP_ERROR: "Fails with an HTTP error",
  SERVICE_ERROR: "Fails with a service’s error",
  CONNECTION_FAILED: "Fails to connect",
  STEP_TIMEOUT: "Times out",
  CODE_ERROR: "Fails in its code",
  NOT_FOUND: "Finds nothing",
} satisfies Record<"output" | (typeof MOCK_FAILURES)[number], string>;

export function Mocks({ outline, ...list }: ListProps<Mock>) {
  const steps = outline.steps.filter(({ effect }) => effect !== "trigger" && effect !== "parks");
  const free = steps.filter((step) => !list.items.some((mock) => stepAt(outline, mock) === step));
  const next = free.find(({ effect }) => effect === "write") ?? free[0];
  return (
    <Rows
      {...list}
      title="Mocks"
      description="An output or a failure that stands in for a step."
      noun="Mock"
      adds={{ "Add mock": next && { stepNumber: next.stepNumber, output: {} } }}
    >
      {({ error, ...mock }, patch) => (
        <>
          <ChoosePlace
            label="Step"
            outline={outline}
            value={mock}
            options={steps}
            onChange={({ stepNumber, workflowId }) =>
              patch({ stepNumber, workflowId, key: undefined, iterPath: undefined, item: undefined })
            }
          />
          <Choose<keyof typeof OUTCOMES>
            label="What it does"
            value={error?.code ?? "output"}
            options={Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[]}
            nameOf={(code) => OUTCOMES[code]}
            onChange={(code) =>
              patch(
                code === "output"
                  ? { output: {}, error: undefined }
                  : { output: undefined, error: { code, message: error?.message ?? "" } },
              )
            }
          />
          {error ? (
            <Field label="Error message" className="col-span-full">
              <Input
                required
                value={error.message}
                onChange={({ target }) => patch({ error: { ...error, message: target.value } })}
              />
            </Field>
          ) : (
            <JsonField
              label="Output"
              className="col-span-full"
              required
              value={mock.output}
              onChange={(output) => patch({ output })}
            />
          )}
          <Narrowed {...{ iterPath: mock.iterPath, item: mock.item, attempt: mock.attempt }} />
        </>
      )}
    </Rows>
  );
}
