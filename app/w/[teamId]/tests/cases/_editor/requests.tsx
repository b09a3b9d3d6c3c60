import { Choose } from "@/app/_ui/choose";
import { Field, Input, VERBATIM } from "@/app/_ui/field";
import { Rows } from "@/app/_ui/rows";
import type { ApiRequest, Expected } from "@/lib/cases/api/spec";
import type { Schema } from "../../../workflows/[workflowId]/_builder/form/schema";
import { OptionalFields } from "./optional-fields";

const SENT = {
  headers: "Headers",
  query: "Query",
  body: "Body",
  followRedirects: "Follow redirects",
  name: "Request name",
} satisfies Partial<Record<keyof ApiRequest, string>>;

const ASSERTED: Record<keyof Expected, string> = {
  status: "Status",
  headers: "Headers",
  body: "Body",
  bodyIncludes: "Text in the body",
  maxMs: "Time limit, in ms",
  exact: "Exact body",
  ignorePaths: "Ignored parts",
};

interface Props {
  schema: Schema;
  items: ApiRequest[];
  onChange(items: ApiRequest[]): void;
}

export function Requests({ schema, ...list }: Props) {
  const { method: methods, expect: expected = {} } = schema.properties ?? {};
  return (
    <Rows<ApiRequest>
      {...list}
      ordered
      title="Requests"
      description="Sent for real, in order, until one fails. {{ 1.body.id }} reads the answer to request 1, so check those numbers after a move."
      noun="Request"
      adds={{ "Add request": { url: "" } }}
    >
      {({ method = "GET", url, expect = {}, ...sent }, patch) => (
        <>
          <div className="col-span-full grid gap-3 sm:grid-cols-[8rem_1fr]">
            <Choose
              label="Method"
              value={method}
              options={(methods?.enum ?? []) as (typeof method)[]}
              nameOf={(one) => one}
              onChange={(method) => patch({ method })}
            />
            <Field label="Address or path">
              <Input
                {...VERBATIM}
                required
                placeholder="/orders"
                value={url}
                onChange={({ target }) => patch({ url: target.value })}
              />
            </Field>
          </div>
          <OptionalFields
            legend="Send"
            add="Add to request"
            schema={schema}
            titles={SENT}
            value={sent}
            onChange={patch}
          />
          <OptionalFields
            legend="Expect"
            add="Add assertion"
            otherwise="Any status below 400."
            schema={expected}
            titles={ASSERTED}
            value={expect}
            onChange={(changes) => patch({ expect: { ...expect, ...changes } })}
          />
        </>
      )}
    </Rows>
  );
}
