// A loopback stand-in for Anthropic's Messages API and OpenAI's Chat Completions, both streamed.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const PROVIDERS = ["anthropic", "openai", "openai_compatible"];
export const SAMPLE_KEY = "sample-key-0123456789";
export const USAGE = { input: 30, output: 12 };

/** In pieces, so that a key or a JSON value straddles events. */
const pieces = (text = "") => text.match(/[^]{1,7}/gu) ?? [];
const argumentsOf = ({ input = {} }) => (typeof input === "string" ? input : JSON.stringify(input));
const event = (type, fields = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
const data = (value) => `data: ${JSON.stringify(value)}\n\n`;

const anthropic = {
  keyOf: (headers) => headers["x-api-key"],
  error: (type, message) => ({ type: "error", error: { type, message } }),
  brokenOff: event("error", { error: { type: "overloaded_error", message: "Overloaded" } }),
  unanswered: ({ messages }) => {
    const blocks = messages.flatMap(({ content }) => content);
    return blocks.find(({ type, id }) => type === "tool_use" && !blocks.some((block) => block.tool_use_id === id));
  },
  toolReplies: ({ messages }) =>
    messages.flatMap(({ content }) => content).flatMap(({ type, content }) => (type === "tool_result" ? content : [])),
  stream({ text, thinking, calls = [], ending, usage }, { model, tools = [] }) {
    // A model without structured output is given a tool to answer with.
    if (text && !ending && tools.some(({ name }) => name === "json"))
      [text, calls] = ["", [{ name: "json", input: text }]];
    const thought = [
      { type: "thinking_delta", thinking },
      { type: "signature_delta", signature: "sample-signature" },
    ];
    const blocks = [
      ...(thinking ? [[{ type: "thinking", thinking: "" }, thought]] : []),
      ...(text
        ? [[{ type: "text", text: "" }, pieces(text).map((piece) => ({ type: "text_delta", text: piece }))]]
        : []),
      ...calls.map((call) => [
        { type: "tool_use", id: `toolu_${randomUUID()}`, name: call.name, input: {} },
        pieces(argumentsOf(call)).map((piece) => ({ type: "input_json_delta", partial_json: piece })),
      ]),
    ];
    const message = { id: "msg_sample", type: "message", role: "assistant", model, content: [] };
    const reason = { truncated: "max_tokens", refused: "refusal" }[ending] ?? (calls.length ? "tool_use" : "end_turn");
    return {
      body: [
        event("message_start", { message: { ...message, usage: { input_tokens: usage.input, output_tokens: 1 } } }),
        event("ping"),
        ...blocks.flatMap(([block, deltas], index) => [
          event("content_block_start", { index, content_block: block }),
          ...deltas.map((delta) => event("content_block_delta", { index, delta })),
          event("content_block_stop", { index }),
        ]),
      ],
      end: [
        event("message_delta", {
          delta: { stop_reason: reason, stop_sequence: null },
          usage: { output_tokens: usage.output },
        }),
        event("message_stop"),
      ],
    };
  },
};

const openAi = {
  keyOf: (headers) => headers.authorization?.replace("Bearer ", ""),
  error: (type, message) => ({ error: { message, type, param: null, code: null } }),
  brokenOff: data({ error: { message: "Overloaded", type: "server_error", param: null, code: null } }),
  unanswered: ({ messages }) =>
    messages
      .flatMap(({ tool_calls = [] }) => tool_calls)
      .find(({ id }) => !messages.some((m) => m.tool_call_id === id)),
  toolReplies: ({ messages }) => messages.flatMap(({ role, content }) => (role === "tool" ? content : [])),
  stream({ text, calls = [], ending, usage }, { model, stream_options }) {
    const head = { id: "chatcmpl-sample", object: "chat.completion.chunk", created: 1, model };
    const chunk = (delta, reason = null) => data({ ...head, choices: [{ index: 0, delta, finish_reason: reason }] });
    const counted = usage && stream_options?.include_usage;
    return {
      body: [
        chunk({ role: "assistant", content: "" }),
        ...pieces(text).map((piece) => chunk({ [ending === "refused" ? "refusal" : "content"]: piece })),
        ...calls.flatMap((call, index) => [
          chunk({
            tool_calls: [
              { index, id: `call_${randomUUID()}`, type: "function", function: { name: call.name, arguments: "" } },
            ],
          }),
          ...pieces(argumentsOf(call)).map((piece) =>
            chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
          ),
        ]),
      ],
      end: [
        chunk({}, ending === "truncated" ? "length" : calls.length ? "tool_calls" : "stop"),
        counted
          ? data({ ...head, choices: [], usage: { prompt_tokens: usage.input, completion_tokens: usage.output } })
          : "",
        "data: [DONE]\n\n",
      ],
    };
  },
};

const APIS = { "/v1/messages": anthropic, "/v1/chat/completions": openAi };
const ERROR_TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

/**
 * `addModel` gives a workspace a model that plays `replies` in order, and the last one from then on. A reply is
 * `{text, thinking, calls: [{name, input}], usage, ending}` or `{status, message, headers}`, or a function of the
 * request that gives one. `ending` is truncated, refused, overloaded (an error event), dropped or hanging.
 */
export async function startModelProvider() {
  const scripts = new Map();
  const server = createServer(async (request, response) => {
    const [api, body] = [APIS[request.url], await json(request)];
    const refuse = (status, message = "Sample error", headers = {}) =>
      response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify((api ?? openAi).error(ERROR_TYPES[status] ?? "api_error", message)));
    const script = scripts.get(body.model);
    if (!api || !script) return refuse(404, `Not found: ${body.model}`);

    const key = api.keyOf(request.headers);
    const cap = body.max_tokens ?? body.max_completion_tokens;
    const seen = { body, key, cap, toolReplies: api.toolReplies(body), closed: once(response, "close") };
    script.requests.push(seen);
    if (key !== script.key) return refuse(401, `Incorrect API key provided: ${key}`);
    if (!body.stream) return refuse(400, "This stand-in only streams.");
    if (api.unanswered(body)) return refuse(400, "A tool call has no result.");

    const next = script.replies.length > 1 ? script.replies.shift() : script.replies[0];
    const reply = { usage: USAGE, ...(typeof next === "function" ? await next(seen) : next) };
    if (reply.status) return refuse(reply.status, reply.message, reply.headers);
    const { body: events, end } = api.stream(reply, body);
    response.writeHead(200, { "content-type": "text/event-stream" }).write(events.join(""));
    if (reply.ending !== "hanging")
      response.end({ overloaded: api.brokenOff, dropped: "" }[reply.ending] ?? end.join(""));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const baseUrl = `http://${host}/v1`;

  function script(replies, { key } = { key: SAMPLE_KEY }) {
    const [modelId, requests] = [`sample-${randomUUID().slice(0, 8)}`, []];
    scripts.set(modelId, { replies: [...replies], requests, key });
    return { modelId, requests };
  }

  async function addModel(admin, replies, settings = {}) {
    const { modelId, requests } = script(replies);
    const model = { name: "sample", provider: "anthropic", modelId, baseUrl, apiKey: SAMPLE_KEY, ...settings };
    await admin.rest("set_model", model);
    return requests;
  }

  return { host, baseUrl, script, addModel, close: () => server.close().closeAllConnections() };
}
