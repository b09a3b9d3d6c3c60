// What a browser asks of the server, without the time that a browser takes to draw it.
import { readFileSync } from "node:fs";
import { webClient } from "../support/web";

const actions = JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8")).node;
const ACT = Object.keys(actions).find((id) => actions[id].exportedName === "act");

/** A part that fails after the first has been sent leaves a digest. One that only a browser can draw leaves a blank. */
const FAILED_PART = /(data-dgst="|\$RX\("[^"]*","|:E\{\\"digest\\":\\")(?!BAILOUT|")[^"]+/;

/** Signed in as `person`, or a stranger. */
export async function visitor(url, teamId, person?) {
  const signedIn = person ? (await (await webClient(url)).signIn(person)).headersArray() : [];
  const cookie = signedIn
    .flatMap(({ name, value }) => (/^set-cookie$/i.test(name) ? value.split(";")[0] : []))
    .join("; ");
  return {
    /** To its last byte. */
    async open(path) {
      const response = await fetch(url + path, { headers: { cookie } });
      const html = await response.text();
      if (!response.ok || FAILED_PART.test(html) || (person && response.redirected))
        throw new Error(
          `${path} did not load: ${response.status} at ${response.url} ${FAILED_PART.exec(html)?.[0] ?? ""}`,
        );
    },
    /** Calls an operation through the dashboard's door. */
    async act(name, args = {}) {
      const response = await fetch(`${url}/w/${teamId}/account`, {
        method: "POST",
        headers: { cookie, origin: url, "next-action": ACT },
        body: JSON.stringify([name, { teamId, ...args }]),
      });
      const text = await response.text();
      const answer = /\b1:(\{"ok":true.*)/.exec(text)?.[1];
      if (!answer) throw new Error(text);
      return JSON.parse(answer).result;
    },
  };
}
