import { Client, StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { memberships } from "@/db/schema/tenants";
import { answer, catchCallback, connectThrough } from "../access/oauth/consent";
import { accessibilityFaults, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { clientFor } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { CALLBACK, oauthAt } from "../support/oauth";
import { startService } from "../support/service";
import { chain } from "../support/workflows";

describe.skipIf(noBrowser)("connecting by OAuth", () => {
  let greenroom, browser, oauth, page, home, joined, watched;
  beforeAll(async () => {
    // The owner of the first workspace is also a member of the second, and a viewer in the third.
    const seed = (db, [first, second, third]) =>
      db.insert(memberships).values([
        { workspaceId: second.teamId, userId: first.people.owner.userId, role: "member" },
        { workspaceId: third.teamId, userId: first.people.owner.userId, role: "viewer" },
      ]);
    [greenroom, browser] = await Promise.all([startGreenroom({ seed }), launchBrowser()]);
    oauth = oauthAt(greenroom.url);
    [home, joined, watched] = [greenroom.workspace(), greenroom.workspace(), greenroom.workspace()];
    page = await signedIn(browser, greenroom.url, home.people.owner);
    await catchCallback(page);
  });
  afterAll(() => Promise.all([browser.close(), greenroom.stop()]));

  const box = (name) => page.getByRole("checkbox", { name });
  const alert = (on = page) => on.getByRole("main").getByRole("alert").innerText();
  const newLink = async (params?) => oauth.start((await oauth.register()).client_id, params).link;
  const oauthConnections = async ({ admin }) =>
    (await admin.rest("list_connections")).items.filter(({ kind }) => kind === "oauth");

  test("the official client finds the server, registers, is approved after sign-in, works and refreshes", async () => {
    const { admin, people } = greenroom.workspace();
    const listener = await startService();
    onTestFinished(() => listener.close());
    const tab = await (await browser.newContext()).newPage();
    const kept = {};
    const authProvider = {
      redirectUrl: `${listener.url}/callback`,
      clientMetadata: { client_name: "Sample editor", redirect_uris: ["http://127.0.0.1/callback"] },
      state: () => "sample state",
      redirectToAuthorization: (url) => tab.goto(url.href),
    };
    for (const name of ["ClientInformation", "Tokens", "CodeVerifier", "DiscoveryState"]) {
      authProvider[`save${name}`] = (value) => void (kept[name] = value);
      authProvider[name[0].toLowerCase() + name.slice(1)] = () => kept[name];
    }
    const transport = () => new StreamableHTTPClientTransport(new URL(`${greenroom.url}/api/mcp`), { authProvider });
    const [client, first] = [new Client({ name: "greenroom-tests", version: "1" }), transport()];
    await expect(client.connect(first)).rejects.toThrow(UnauthorizedError);

    await tab.getByLabel("Email").fill(people.member.email);
    await tab.getByLabel("Password", { exact: true }).fill(people.member.password);
    await tab.getByRole("button", { name: "Sign in", exact: true }).click();
    await tab.getByRole("heading", { name: "Connect Sample editor?" }).waitFor();
    expect(await tab.getByRole("main").innerText()).toContain(`this computer, at ${listener.host}`);
    expect(await accessibilityFaults(tab, { everyRule: true })).toEqual([]);
    const returned = await answer(tab);
    expect(returned).toMatchObject({ state: "sample state", iss: greenroom.url });
    await first.finishAuth(new URLSearchParams(returned));
    await client.connect(transport());
    await client.callTool({ name: "create_workflow", arguments: { definition: chain() } });

    // Each call in flight meets its own 401, and refreshes.
    const { refresh_token } = kept.Tokens;
    kept.Tokens.access_token = "gro_expired";
    const results = await Promise.all([1, 2, 3, 4].map(() => client.callTool({ name: "list_teams" })));
    expect(kept.Tokens.refresh_token).not.toBe(refresh_token);
    const defaults = { level: "build", allowSecrets: false, dataStoreData: "read" };
    for (const { structuredContent } of results) expect(structuredContent.items[0].connection).toMatchObject(defaults);

    expect(await oauthConnections({ admin })).toMatchObject([{ clientName: "Sample editor", status: "active" }]);
    expect((await admin.rest("list_activity")).items.slice(0, 2)).toMatchObject([
      { action: "workflows.created", door: "mcp", actor: { client: "Sample editor", email: people.member.email } },
      { action: "connections.created", door: "dashboard", after: { kind: "oauth", ...defaults } },
    ]);
  });

  test("a grant spans workspaces within what each allows, and each one's admin governs only their own part", async () => {
    const grant = await connectThrough(oauth, page, async () => {
      expect(await box("Sample workspace 3").isDisabled()).toBe(true);
      expect(await page.getByRole("radio", { name: /^Admin/ }).count()).toBe(0);
      await box("Sample workspace 1").check();
      await box(/secrets/).check();
      await box("Sample workspace 2").check();
      expect([await box(/secrets/).isDisabled(), await box(/secrets/).isChecked()]).toEqual([true, false]);
      await page.getByRole("radio", { name: "Full access" }).check();
    });
    const client = clientFor(greenroom.url, grant.access_token);
    const reached = async () => (await client.mcp("list_teams")).items.map(({ teamId }) => teamId);
    expect(await reached()).toEqual([home.teamId, joined.teamId].sort());
    await client.mcp("create_workflow", { teamId: joined.teamId, definition: chain() });
    for (const door of ["rest", "mcp"]) {
      await expect(client[door]("list_workflows")).rejects.toThrow(/^teamId: Required/);
      expect((await client[door]("list_workflows", { teamId: joined.teamId })).items).toHaveLength(1);
      expect((await client[door]("list_workflows", { teamId: home.teamId })).items).toHaveLength(0);
      await expect(client[door]("list_workflows", { teamId: watched.teamId })).rejects.toMatchObject({
        code: "NOT_FOUND",
      });
    }

    const [[ours], [theirs]] = [await oauthConnections(home), await oauthConnections(joined)];
    expect([ours, theirs]).toMatchObject(Array(2).fill({ level: "full", allowSecrets: false, dataStoreData: "read" }));
    for (const [{ admin }, { connectionId }] of [
      [home, ours],
      [joined, theirs],
    ])
      expect((await admin.rest("list_activity", { action: "connections.created" })).items[0].target.id).toBe(
        connectionId,
      );
    await expect(joined.admin.rest("revoke_connection", { connectionId: ours.connectionId })).rejects.toMatchObject({
      code: "NOT_FOUND",
    });
    await joined.admin.rest("update_connection", { connectionId: theirs.connectionId, allowSecrets: true });
    await joined.admin.rest("revoke_connection", { connectionId: theirs.connectionId });
    expect(await reached()).toEqual([home.teamId]);
    expect(await oauthConnections(home)).toEqual([ours]);
    await client.mcp("list_workflows");
    expect(await oauth.refresh(grant.client_id, grant.refresh_token)).toMatchObject({ status: 200 });
  });

  test("a limit that falls while the page is open holds, is logged there, and nothing is made anywhere", async () => {
    const before = await oauthConnections(home);
    await page.goto(await newLink());
    for (const name of ["Sample workspace 1", "Sample workspace 2"]) await box(name).check();
    await joined.admin.rest("update_safeguards", { memberLevel: "read" });
    await page.getByRole("button", { name: "Connect" }).click();
    expect(await alert()).toContain("may not grant the level Build drafts");
    expect(await oauthConnections(home)).toEqual(before);
    expect((await joined.admin.rest("list_activity")).items[0]).toMatchObject({
      action: "connections.created",
      outcome: "refused",
    });
  });

  test("Cancel tells the client, and a viewer can connect nothing", async () => {
    await page.goto(await newLink());
    expect(await answer(page, "Cancel")).toMatchObject({ error: "access_denied", state: "a b&c", iss: greenroom.url });
    const viewer = await signedIn(browser, greenroom.url, home.people.viewer);
    await viewer.goto(await newLink());
    expect(await alert(viewer)).toContain("a viewer cannot connect");
  });

  test.each([
    [{ redirect_uri: `${CALLBACK}/other` }, "has not registered"],
    [{ redirect_uri: "javascript://a/%0Aalert(1)" }, "has not registered"],
    [{ client_id: "unknown" }, "not registered here"],
    [{ client_id: "a\u0000" }, "no valid client_id"],
  ])("%j is refused with no way to that address", async (params, reason) => {
    await page.goto(await newLink(params));
    expect(await alert()).toContain(reason);
    expect(await page.getByRole("link").count()).toBe(0);
  });

  test.each([
    [{ code_challenge: undefined }, "invalid_request"],
    [{ code_challenge_method: "plain" }, "invalid_request"],
    [{ response_type: "token" }, "unsupported_response_type"],
    [{ resource: "https://other.example/api/mcp" }, "invalid_target"],
  ])("%j goes back as an error, when the person chooses", async (params, error) => {
    await page.goto(await newLink(params));
    expect(await answer(page, "Return to client.example")).toMatchObject({ error, iss: greenroom.url });
  });

  test("an editor's own scheme gets its code", async () => {
    const redirect_uri = "cursor://sample.extension/callback";
    const { client_id } = await oauth.register({ redirect_uris: [redirect_uri] });
    const { link, redeem } = oauth.start(client_id, { redirect_uri });
    await page.goto(link);
    await box("Sample workspace 1").check();
    const opening = page.waitForRequest((request) => request.url().startsWith(redirect_uri));
    await page.getByRole("button", { name: "Connect" }).click();
    expect(await redeem(new URL((await opening).url()).searchParams.get("code"))).toMatchObject({ status: 200 });
    await page.getByRole("heading", { name: "Sample client is approved" }).waitFor();
  });
});
