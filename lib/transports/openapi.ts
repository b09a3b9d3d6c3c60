import { PERMISSIONS } from "@/lib/access/permissions";
import { config } from "@/lib/config";
import { STATUS_OF_CODE } from "@/lib/errors";
import { exportActivity } from "@/lib/operations/admin/export-activity";
import { getTestReport } from "@/lib/operations/cases/get-test-report";
import { OPERATIONS } from "@/lib/operations/catalogue";
import type { Operation } from "@/lib/operations/define";
import { exportTrends } from "@/lib/operations/insights/export-trends";
import { uploadResults } from "@/lib/operations/insights/upload-results";
import { schemasOf } from "@/lib/operations/schemas";
import { version } from "@/package.json";

const json = (schema: object) => ({ "application/json": { schema } });

const object = (properties: Record<string, object>) => ({
  type: "object",
  required: Object.keys(properties),
  properties,
});

function pathOf(operation: Operation) {
  const { input, output } = schemasOf(operation);
  const constants = Object.entries(operation.envelope ?? {}).map(([name, value]) => [name, { const: value }] as const);
  return {
    post: {
      operationId: operation.name,
      summary: operation.title,
      description: operation.description,
      tags: [operation.toolset],
      "x-level": PERMISSIONS[operation.permission].level,
      requestBody: { description: 'The arguments, bare or as {"input": {…}}.', content: json(input) },
      responses: {
        200: {
          description: "Done.",
          content: json(
            object({
              success: { const: true },
              toolName: { const: operation.name },
              ...Object.fromEntries(constants),
              result: output,
            }),
          ),
        },
        default: { $ref: "#/components/responses/Refusal" },
      },
    },
  };
}

/** For a route that takes an operation's arguments in its address, and answers as `success` says. */
function fileRoute(operation: Operation, operationId: string, success: object, inPath?: string) {
  const parameters = Object.entries(schemasOf(operation).input.properties)
    .filter(([name]) => name !== "offset" && name !== "body")
    .map(([name, schema]) => ({
      name,
      schema,
      ...(name === inPath ? { in: "path", required: true } : { in: "query" }),
    }));
  return {
    operationId,
    summary: operation.title,
    description: operation.description,
    tags: [operation.toolset],
    "x-level": PERMISSIONS[operation.permission].level,
    parameters,
    responses: { 200: success, default: { $ref: "#/components/responses/Refusal" } },
  };
}

const contentOf = (types: string[]) => Object.fromEntries(types.map((type) => [type, {}]));

const downloadPath = (operation: Operation, operationId: string, types: string[], inPath?: string) => ({
  get: fileRoute(operation, operationId, { description: "The file.", content: contentOf(types) }, inPath),
});

function uploadPath() {
  const content = json(object({ success: { const: true }, result: schemasOf(uploadResults).output }));
  const requestBody = { required: true, content: contentOf(["application/xml", "application/json"]) };
  return { post: { ...fileRoute(uploadResults, uploadResults.name, { description: "Done.", content }), requestBody } };
}

const text = { type: "string" };

export const openApiDocument = () => ({
  openapi: "3.1.0",
  info: { title: "Greenroom", version },
  servers: [{ url: config().origin }],
  security: [{ token: [] }, { signature: [] }],
  paths: Object.fromEntries<object>([
    ["/api/v1/results", uploadPath()],
    ["/api/v1/trends/export", downloadPath(exportTrends, exportTrends.name, ["text/csv"])],
    ["/api/v1/activity/export", downloadPath(exportActivity, exportActivity.name, ["text/csv", "application/json"])],
    [
      "/api/v1/workflows/{workflowId}/report",
      downloadPath(getTestReport, "download_test_report", ["text/html", "application/xml", "text/csv"], "workflowId"),
    ],
    ...OPERATIONS.filter(({ permission }) => PERMISSIONS[permission].level !== null).map(
      (operation): [string, object] => [`/api/v1/tools/${operation.name}`, pathOf(operation)],
    ),
  ]),
  components: {
    securitySchemes: {
      token: { type: "http", scheme: "bearer" },
      signature: {
        type: "apiKey",
        in: "header",
        name: "Authorization",
        description: "For an API key: GreenroomHmac KEY_ID:TIME:NONCE:SIGNATURE",
      },
    },
    responses: {
      Refusal: {
        description: `Refused. The status follows the code: ${Object.entries(STATUS_OF_CODE)
          .map((pair) => pair.join(" "))
          .join(", ")}.`,
        content: json(
          object({
            success: { const: false },
            toolName: text,
            error: object({ code: { enum: Object.keys(STATUS_OF_CODE) }, message: text, hint: text }),
          }),
        ),
      },
    },
  },
});
