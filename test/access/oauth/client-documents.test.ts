import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { generate } from "selfsigned";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { launchBrowser, noBrowser, signedIn } from "../../support/browser";
import { clientFor } from "../../support/client";
import { startGreenroom } from "../../support/greenroom";
import { CALLBACK, oauthAt } from "../../support/oauth";
import { startService } from "../../support/service";
import { answer, catchCallback } from "./consent";

describe.skipIf(noBrowser)("a client that is known by its metadata document", () => {
  let greenroom, browser, oauth, page, site, host;
  const fetched = [];
  const CHANGES = {
    "/other-id": { client_id: "https://client.example/client.json" },
    "/script": { redirect_uris: ["javascript://a/"] },
    "/secret": { token_endpoint_auth_method: "client_secret_basic" },
    "/large": { padding: "a".repeat(20_000) },
  };

  function serve({ url }, response) {
    fetched.push(url);
    if (url === "/slow") return response.write("{");
    if (url === "/moved") return response.writeHead(302, { location: "/client.json" }).end();
    const document = { client_id: `https://${host}${url}`, client_name: "Sample editor", redirect_uris: [CALLBACK] };
    response.end(url === "/page" ? "<html>" : JSON.stringify({ ...document, ...CHANGES[url] }));
  }

  beforeAll(async () => {
    const extensions = [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }];
    const { cert, private: key } = await generate(undefined, { keyType: "ec", algorithm: "sha256", extensions });
    const authority = join(mkdtempSync(join(inject("fixtures").scratch.root, "tls-")), "cert.pem");
    writeFileSync(authority, cert);
    await once((site = createServer({ cert, key }, serve).listen(0, "127.0.0.1")), "listening");
    host = `127.0.0.1:${site.address().port}`;
    greenroom = await startGreenroom({ allowHosts: [host], env: { NODE_EXTRA_CA_CERTS: authority } });
    oauth = oauthAt(greenroom.url);
    browser = await launchBrowser();
    page = await signedIn(browser, greenroom.url, greenroom.workspace().people.member);
    await catchCallback(page);
  });
  afterAll(() => Promise.all([browser.close(), greenroom.stop(), site.close().closeAllConnections()]));

  async function refusalFor(clientId) {
    await page.goto(oauth.start(clientId).link);
    return page.getByRole("main").getByRole("alert").innerText();
  }

  test("connects without registering, and is fetched only for a signed-in person", async () => {
    const clientId = `https://${host}/client.json`;
    const { link, redeem } = oauth.start(clientId);
    await (await fetch(link)).text();
    await oauth.refresh(clientId, "a");
    expect(fetched).toEqual([]);

    await page.goto(link);
    expect(await page.getByRole("main").innerText()).toContain(`Sample editor, as described by ${host}`);
    const { refresh_token } = await redeem((await answer(page)).code);
    const { access_token } = await oauth.refresh(clientId, refresh_token);
    const { items } = await clientFor(greenroom.url, access_token).mcp("list_teams");
    expect(items[0].connection.name).toBe("Sample editor");
    expect(fetched).toEqual(["/client.json"]);
  });

  test.each([
    ["/other-id", "not its own address"],
    ["/script", "redirect_uris"],
    ["/secret", "token_endpoint_auth_method"],
    ["/large", "larger than 16 KiB"],
    ["/slow", "within 5 seconds"],
    ["/moved", "status 302"],
    ["/page", "not valid JSON"],
    ["/a/../client.json", "plain https"],
    ["/", "plain https"],
  ])("%s is refused", async (path, reason) => {
    expect(await refusalFor(`https://${host}${path}`)).toContain(reason);
  });

  test("is not fetched over http, or from a private address that is not allowed", async () => {
    const service = await startService();
    onTestFinished(() => service.close());
    expect(await refusalFor(`http://${service.host}/client.json`)).toContain("plain https");
    expect(await refusalFor(`https://${service.host}/client.json`)).toContain("not a public address");
  });
});
