import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const HEAD =
  '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">';

/** Serves `pages` by path: HTML, or a function of the request's URL and the response. It records all that reaches it. */
export async function startSite(pages = {}) {
  const seen = { requests: [], connections: 0 };
  const server = createServer(async (request, response) => {
    seen.requests.push(`${request.method} ${request.url} ${await text(request)}`.trim());
    const url = new URL(request.url, "http://site");
    const page = pages[url.pathname];
    const html = typeof page === "function" ? page(url, response) : page;
    if (response.headersSent) return;
    response.writeHead(page ? 200 : 404, { "content-type": "text/html" }).end(HEAD + (html ?? "Not found"));
  }).listen(0, "127.0.0.1");
  server.on("connection", () => seen.connections++);
  await once(server, "listening");
  const host = `127.0.0.1:${server.address().port}`;
  return Object.assign(seen, {
    host,
    url: `http://${host}`,
    pages,
    server,
    close: () => server.close().closeAllConnections(),
  });
}

export async function startUdpListener() {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  const listener = { host: `127.0.0.1:${socket.address().port}`, packets: 0, close: () => socket.close() };
  socket.on("message", () => listener.packets++);
  return listener;
}

/** A sample shop. Its Help link is left out on narrow screens. */
export const SHOP = {
  "/": `<title>Sample shop</title><style>@media (max-width: 600px) { .wide { display: none } }</style>
    <h1>Sample shop</h1><a class="wide" href="/help">Help</a>
    <form action="/order">
      <label>Name <input name="name"></label>
      <label for="size">Size</label><select id="size" name="size"><option>Small<option value="l">Large</select>
      <label><input type="checkbox" name="gift"> Gift</label>
      <button>Order</button><button disabled>Reserve</button>
    </form>
    <script>console.warn("Sample warning"); fetch("/stock")</script>`,
  "/help": "<title>Help</title><h1>Help</h1>",
  "/order": ({ searchParams }) =>
    `<p role="status">Working</p><script>setTimeout(() => {
      document.querySelector("p").textContent = ${JSON.stringify(`Ordered ${searchParams.get("size")} for ${searchParams.get("name")}`)}
    }, 30)</script>`,
};

export const open = (url) => ({ action: "open", url });
export const click = (role, name) => ({ action: "click", target: { role, name } });
export const fill = (label, value) => ({ action: "fill", target: { label }, value });
export const sees = (text) => ({ action: "expect", target: { text } });
export const plain = (text) => ({ action: "plain", text });
/** For a step that is meant to fail. */
export const briefly = (step, timeoutSeconds = 0.2) => ({ ...step, timeoutSeconds });

export const ordering = (name) => [
  open("/"),
  fill("Name", name),
  { action: "select", target: { label: "Size" }, option: "Large" },
  click("button", "Order"),
  { action: "expect", target: { role: "status" }, that: "text", is: `Ordered l for ${name}` },
];
