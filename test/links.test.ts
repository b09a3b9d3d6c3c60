import { expect, test } from "vitest";
import { pagesOf, withNamedLinks } from "@/lib/links";

const ORIGIN = "https://greenroom.example.com";
const ID = "00000000-0000-7000-8000-000000000000";
const pages = pagesOf(ID);

test("a hint's addresses of our pages become named links", () => {
  const hint = `Approve it at ${ORIGIN}${pages.approval(ID)} . Or add one at ${ORIGIN}${pages.models}.`;
  expect(withNamedLinks(hint, ORIGIN)).toEqual([
    "Approve it at ",
    { path: pages.approval(ID), name: "its request in the Inbox" },
    ". Or add one at ",
    { path: pages.models, name: "Team settings → Models" },
    ".",
  ]);
});

test.each([
  `https://other.example.com${pages.mcpSettings}`,
  `${ORIGIN}.example.net${pages.mcpSettings}`,
  `${ORIGIN}${pages.mcpSettings}?next=elsewhere`,
  `${ORIGIN}${pages.mcpSettings}/more`,
  "<a href='/'>text</a>",
])("%s stays text", (text) => {
  expect(withNamedLinks(`See ${text}`, ORIGIN).join("")).toBe(`See ${text}`);
});
