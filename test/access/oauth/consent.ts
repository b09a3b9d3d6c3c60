import { CALLBACK } from "../../support/oauth";

/** Stands in for the client's site, so that the browser goes nowhere. */
export const catchCallback = (page) => page.route(`${CALLBACK}*`, (route) => route.fulfill({ body: "Returned." }));

/** Presses a control on the consent page, and resolves to the parameters that the client is sent. */
export async function answer(page, name = "Connect") {
  await page.getByText(name, { exact: true }).click();
  await page.waitForURL((url) => url.pathname === "/callback");
  return Object.fromEntries(new URL(page.url()).searchParams);
}

/** A client registers, and the person connects it with what `choose` picks on the page. */
export async function connectThrough(oauth, page, choose = async () => undefined) {
  const { client_id } = await oauth.register();
  const { link, redeem } = oauth.start(client_id);
  await page.goto(link);
  await choose();
  return { client_id, ...(await redeem((await answer(page)).code)) };
}
