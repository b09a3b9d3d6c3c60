import { randomUUID } from "node:crypto";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/client/validators/ajv";

export const freshKey = () => ({ idempotencyKey: randomUUID() });

const refusal = (error, status?) => Object.assign(new Error(error.message), error, { status });

// By default each client compiles the schema of every tool before its first call, which takes a second.
const ajv = new AjvJsonSchemaValidator();
const compiled = new Map();
const jsonSchemaValidator = {
  getValidator: (schema) => (value) => {
    const text = JSON.stringify(schema);
    if (!compiled.has(text)) compiled.set(text, ajv.getValidator(schema));
    return compiled.get(text)(value);
  },
};

/** One token's calls through both doors. Each resolves to the result, or rejects with {code, message, hint}. */
export function clientFor(url, token) {
  const post = (path, body, headers = {}) =>
    fetch(url + path, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers },
      body,
    });

  /** The official client, which checks each result against the tool's output schema. */
  async function openMcp({ query = "", ...options } = {}) {
    const client = new Client({ name: "greenroom-tests", version: "1" }, { jsonSchemaValidator, ...options });
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/api/mcp${query}`), { requestInit }));
    await client.listTools();
    return client;
  }
  let opened;

  return {
    url,
    token,
    post,
    openMcp,
    tools: async () => (await (await openMcp()).listTools()).tools,
    async rest(name, args = {}) {
      const response = await post(`/api/v1/tools/${name}`, JSON.stringify(args));
      const reply = await response.json();
      if (!reply.success) throw refusal(reply.error, response.status);
      return reply.result;
    },
    async mcp(name, args = {}, options?) {
      const result = await (await (opened ??= openMcp())).callTool({ name, arguments: args }, options);
      if (result.isError) throw refusal(JSON.parse(result.content[0].text).error);
      return result.structuredContent;
    },
  };
}
