// Trends asks for its lower half from the browser, so the last byte of its HTML is not the end of its work.
import { launchBrowser, signedIn } from "../support/browser";

const LOADS = 9;
const CHARTS = 4;

function noteCharts() {
  window.drawnAt = [];
  new MutationObserver(() => {
    const drawn = document.querySelectorAll(".recharts-xAxis").length;
    while (window.drawnAt.length < drawn) window.drawnAt.push(performance.now());
  }).observe(document, { subtree: true, childList: true });
}

/** Median ms from asking for the page until its first chart is there, and until its last is. */
export async function timeTrendsInBrowser({ url, teamId, people }) {
  const browser = await launchBrowser();
  const page = await signedIn(browser, url, people.owner);
  await page.addInitScript(noteCharts);
  const rows = {};
  for (const days of [30, 365]) {
    const loads = [];
    while (loads.length < LOADS) {
      await page.goto(`/w/${teamId}/trends?days=${days}`);
      await page.waitForFunction((charts) => window.drawnAt.length >= charts, CHARTS);
      loads.push(await page.evaluate(() => window.drawnAt));
    }
    const median = (chart) => Math.round(loads.map((times) => times[chart]).sort((a, b) => a - b)[LOADS >> 1]);
    rows[`Trends in Chromium, ${days} days`] = { "first chart": median(0), "whole page": median(CHARTS - 1) };
  }
  await browser.close();
  return rows;
}
