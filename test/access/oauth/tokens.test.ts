import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { endLapsedGrants } from "@/lib/access/oauth/lapsed-grants";
import { deleteExpired } from "@/lib/jobs/retention";
import { LIMITS } from "@/lib/limits";
import { launchBrowser, noBrowser, signedIn } from "../../support/browser";
import { clientFor } from "../../support/client";
import { startGreenroom, withDatabase } from "../../support/greenroom";
import { oauthAt } from "../../support/oauth";
import { answer, catchCallback, connectThrough } from "./consent";

describe.skipIf(noBrowser)("codes and tokens", () => {
  let greenroom, browser, oauth, page, admin;
  beforeAll(async () => {
    [greenroom, browser] = await Promise.all([startGreenroom(), launchBrowser()]);
    oauth = oauthAt(greenroom.url);
    const workspace = greenroom.workspace();
    admin = workspace.admin;
    page = await signedIn(browser, greenroom.url, workspace.people.owner);
    await catchCallback(page);
  });
  afterAll(() => Promise.all([browser.close(), greenroom.stop()]));

  const INVALID_GRANT = { status: 400, error: "invalid_grant" };
  const works = async ({ access_token }) =>
    (await clientFor(greenroom.url, access_token).post("/api/v1/tools/list_teams", "{}")).ok;
  const lastEntry = async () => (await admin.rest("list_activity", { outcome: "ok", limit: 1 })).items[0];

  async function codeFor(client_id) {
    const { link, redeem } = oauth.start(client_id);
    await page.goto(link);
    const { code } = await answer(page);
    return (more?, headers?) => redeem(code, more, headers);
  }

  test("a code needs its verifier, its redirect address and its client", async () => {
    const [{ client_id }, other] = [await oauth.register(), await oauth.register()];
    for (const wrong of [
      { code_verifier: "a".repeat(43) },
      { code_verifier: undefined },
      { redirect_uri: "https://client.example/other" },
    ]) {
      const redeem = await codeFor(client_id);
      expect(await redeem(wrong)).toMatchObject({ status: 400 });
      expect(await redeem()).toMatchObject(INVALID_GRANT);
    }
    const redeem = await codeFor(client_id);
    expect(await redeem({ client_id: other.client_id })).toMatchObject(INVALID_GRANT);
    expect(await redeem()).toMatchObject({ status: 200, token_type: "Bearer", expires_in: expect.closeTo(3600, -2) });
  });

  test("a Read only grant tests a form, and cannot change it", async () => {
    const grant = await connectThrough(oauth, page, () => page.getByRole("radio", { name: "Read only" }).check());
    const client = clientFor(greenroom.url, grant.access_token);
    const { formId } = await admin.rest("create_form", { definition: { name: "Sample form", pages: [{ id: "a" }] } });
    const scenarios = [{ id: "sample", assertions: [{ kind: "completed" }] }];
    expect((await client.mcp("testJourney", { formId, scenarios })).summary.passed).toBe(1);
    await expect(client.rest("delete_form", { formId })).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
  });

  test("a code works once, even in a race, and its second use ends the grant", async () => {
    const redeem = await codeFor((await oauth.register()).client_id);
    const issued = (await Promise.all([redeem(), redeem(), redeem()])).filter(({ status }) => status === 200);
    expect(issued).toHaveLength(1);
    expect(await works(issued[0])).toBe(false);
  });

  test("a client that has a secret must send it", async () => {
    const { client_id, client_secret } = await oauth.register({ token_endpoint_auth_method: "client_secret_basic" });
    const redeem = await codeFor(client_id);
    expect(await redeem()).toMatchObject({ error: "invalid_client" });
    expect(await redeem({}, { authorization: `Basic ${btoa(`${client_id}:a`)}` })).toMatchObject({ status: 401 });
    const { refresh_token } = await redeem({}, { authorization: `Basic ${btoa(`${client_id}:${client_secret}`)}` });
    expect(await oauth.refresh(client_id, refresh_token)).toMatchObject({ error: "invalid_client" });
    expect(await works(await oauth.refresh(client_id, refresh_token, { client_secret, scope: "any" }))).toBe(true);
  });

  test("refresh tokens rotate in one line, and a later use of an old one ends the grant", async () => {
    const first = await connectThrough(oauth, page);
    const refresh = ({ refresh_token }) => oauth.refresh(first.client_id, refresh_token);
    const [second, twin] = await Promise.all([refresh(first), refresh(first)]);
    expect(second.refresh_token).not.toBe(first.refresh_token);
    expect(twin.refresh_token).toBe(second.refresh_token);
    const third = await refresh(second);
    expect((await refresh(first)).refresh_token).toBe(third.refresh_token);
    expect([await works(third), await works({ access_token: third.refresh_token })]).toEqual([true, false]);

    await sleep(LIMITS.oauthRefreshOverlapSeconds * 1000);
    expect(await refresh(first)).toMatchObject(INVALID_GRANT);
    expect(await works(third)).toBe(false);
    expect(await refresh(third)).toMatchObject(INVALID_GRANT);
    expect(await lastEntry()).toMatchObject({ action: "connections.token_reused", actor: { client: "Sample client" } });
  });

  test("a client can end its grant with either token, but not a personal token", async () => {
    for (const which of ["access_token", "refresh_token"]) {
      const grant = await connectThrough(oauth, page);
      expect(await oauth.revoke(grant[which])).toEqual({ status: 200 });
      expect(await works(grant)).toBe(false);
      expect(await oauth.refresh(grant.client_id, grant.refresh_token)).toMatchObject(INVALID_GRANT);
      expect(await lastEntry()).toMatchObject({ action: "connections.revoked" });
    }
    expect(await oauth.revoke(admin.token)).toEqual({ status: 200 });
    await admin.rest("list_teams");
  });

  test("a grant never reaches Admin, and once revoked cannot refresh", async () => {
    const grant = await connectThrough(oauth, page);
    const [{ connectionId }] = (await admin.rest("list_connections")).items;
    await expect(admin.rest("update_connection", { connectionId, level: "admin" })).rejects.toThrow(/OAuth/);
    await admin.rest("revoke_connection", { connectionId });
    expect(await oauth.refresh(grant.client_id, grant.refresh_token)).toMatchObject(INVALID_GRANT);
  });

  test("codes, tokens and unapproved clients expire, and the sweep clears them", async () => {
    async function after(interval, then = async (db) => db) {
      await greenroom.stop("SIGTERM");
      const result = await withDatabase(greenroom.database, async (db) => {
        for (const table of ["tokens", "oauth_vouchers", "oauth_clients"])
          await db.execute(sql.raw(`update ${table} set expires_at = expires_at - interval '${interval}'`));
        return then(db);
      });
      await greenroom.start();
      return result;
    }
    const [grant, unapproved] = [await connectThrough(oauth, page), await oauth.register()];
    const redeem = await codeFor(grant.client_id);
    await after("25 hours");
    expect(await redeem()).toMatchObject(INVALID_GRANT);
    expect(await works(grant)).toBe(false);
    expect(await oauth.refresh(unapproved.client_id, "a")).toMatchObject({ error: "invalid_client" });
    expect(await works(await oauth.refresh(grant.client_id, grant.refresh_token))).toBe(true);

    const [left] = await after("31 days", async (db) => {
      await deleteExpired();
      await endLapsedGrants();
      return db.execute(sql`select (select count(*) from tokens where expires_at is not null)
        + (select count(*) from oauth_vouchers) + (select count(*) from oauth_clients where not approved) as rows`);
    });
    expect(Number(left.rows)).toBe(0);
    expect(new Set((await admin.rest("list_connections")).items.map(({ kind }) => kind))).toEqual(new Set(["token"]));
    expect(await lastEntry()).toMatchObject({ action: "connections.lapsed" });
  });
});
