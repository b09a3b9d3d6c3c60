// The sample workspace's made-up past. The same day always gets the same results.
import { hash } from "node:crypto";
import type { NewResult } from "@/lib/insights/record";

export const HISTORY_DAYS = 90;

export const timeAgo = (now: number, days: number) => new Date(now - days * 86_400_000);

const digest = (...parts: unknown[]) => hash("sha256", parts.join());

/** From 0 to 1. */
export const chance = (...parts: unknown[]) => parseInt(digest(...parts).slice(0, 8), 16) / 2 ** 32;

/** Oldest first, as days ago. Nothing ran on older Sundays, so the chart has gaps to show. */
export const daysWithRuns = (now: number) =>
  Array.from({ length: HISTORY_DAYS }, (_, index) => HISTORY_DAYS - index).filter(
    (days) => days < 7 || timeAgo(now, days).getUTCDay() !== 0,
  );

const UNIT_SUITES = {
  cart: ["adds an item", "removes an item", "merges two carts", "keeps a cart for a week", "refuses a negative amount"],
  prices: ["rounds to cents", "applies a voucher", "adds VAT", "converts currencies", "refuses an expired voucher"],
  accounts: ["signs up", "resets a password", "locks after ten guesses", "exports its data", "reads the old cookie"],
  shipping: ["quotes by weight", "splits a parcel", "checks a postcode", "tracks a parcel", "books a locker"],
};
const BROWSER_TESTS = [
  "Home page loads",
  "Search finds a product",
  "Checkout takes a card",
  "An order can be cancelled",
];
const OWNERS: Record<string, string> = { cart: "Shop team", prices: "Payments team", accounts: "Platform team" };

const failed = (cause: string, message: string) => ({ outcome: "failed", cause, message }) as const;

function unitResult(suite: string, name: string, days: number): Partial<NewResult> | undefined {
  if (name === "books a locker" && days > 5) return undefined;
  if (name === "reads the old cookie" && days < 9) return undefined;
  if (name === "exports its data") return { outcome: "skipped" };
  if (name === "converts currencies" && days <= 23) return failed("AssertionError", "expected 10.79 to equal 10.8");
  if (suite === "accounts" && (days === 40 || days === 41))
    return { ...failed("Error", `connect ECONNREFUSED, after ${3000 + days} ms`), outcome: "errored" };
  return {};
}

function browserResult(name: string, browser: string, days: number): Partial<NewResult> {
  const isFlaky = name.startsWith("Checkout") && browser === "webkit" && days <= 6 && days % 2 === 1;
  return isFlaky ? { flaky: true, message: "Timeout 5000ms exceeded while waiting for the card form" } : {};
}

/** What a web shop's CI would have uploaded. Today's too, or the cases that really ran would look like a second drop. */
export function outsideHistory(now: number): NewResult[] {
  return [...daysWithRuns(now), 0].flatMap((days) => {
    const ran = {
      ranAt: timeAgo(now, days),
      commit: digest(days).slice(0, 40),
      branch: "main",
      outcome: "passed" as const,
    };
    const took = (ms: number, name: string) => ms * (0.3 + 2 * chance(name)) * (0.9 + 0.3 * chance(name, days));
    const unit = Object.entries(UNIT_SUITES).flatMap(([suite, names]) =>
      names.flatMap((name) => {
        const result = unitResult(suite, name, days);
        const test = { source: "sample-unit", suite, name, owner: OWNERS[suite], durationMs: took(40, name) };
        return result ? { ...ran, ...test, ...result } : [];
      }),
    );
    const browsers = ["chromium", "webkit"].flatMap((browser) =>
      BROWSER_TESTS.map((name) => ({
        ...ran,
        ...{ source: "sample-browser", suite: "shop", name, browser, owner: OWNERS.cart, durationMs: took(2500, name) },
        ...browserResult(name, browser, days),
      })),
    );
    const onBranch = unit
      .filter(({ suite }) => suite === "cart" && days % 3 === 0)
      .map((test) => ({
        ...test,
        ...{ branch: "new-cart", commit: digest(days, "branch").slice(0, 40) },
        ...(chance(test.name, days) < 0.4 && failed("TypeError", "cart.lines is undefined")),
      }));
    return [...unit, ...browsers, ...onBranch];
  });
}
