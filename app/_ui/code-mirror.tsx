"use client";

import { completeFromList } from "@codemirror/autocomplete";
import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import { PostgreSQL, sql } from "@codemirror/lang-sql";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import ReactCodeMirror, { EditorState, EditorView } from "@uiw/react-codemirror";
import { useCallback, useEffect, useMemo, useRef } from "react";
import type { CodeEditorProps } from "./code-editor";

const LANGUAGES = { json, javascript, sql: () => sql({ dialect: PostgreSQL }) };
const colour = (name: string) => `var(--color-${name})`;

/** In the page's own colours, so it follows the theme. */
const LOOK = [
  EditorView.lineWrapping,
  EditorView.theme({
    "&": { fontSize: "0.75rem", height: "100%", maxHeight: "24rem" },
    "&.cm-focused, .cm-content:focus-visible": { outline: "none" },
    // A phone zooms in on any field whose text is under 16px.
    "@media (max-width: 40rem)": { "&": { fontSize: "1rem" } },
    ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.25rem", fontVariantLigatures: "none" },
    ".cm-content": { padding: "0.375rem 0.25rem", caretColor: `${colour("ink")} !important` },
    ".cm-gutters": { background: "none", border: "none", color: colour("muted"), paddingLeft: "0.25rem" },
    ".cm-placeholder": { color: colour("muted") },
    // The default tint leaves coloured text short of contrast.
    "&.cm-focused .cm-matchingBracket": { backgroundColor: colour("hover") },
    ".cm-tooltip, .cm-panels": { background: colour("raised"), color: colour("ink"), borderColor: colour("edge") },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: colour("hover"), color: colour("ink") },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.string, color: colour("good") },
      { tag: [tags.number, tags.bool, tags.null], color: colour("info") },
      { tag: tags.keyword, color: colour("warn") },
      { tag: tags.comment, color: colour("muted"), fontStyle: "italic" },
    ]),
  ),
];

const SETUP = {
  foldGutter: false,
  drawSelection: false,
  highlightActiveLine: false,
  highlightActiveLineGutter: false,
  highlightSelectionMatches: false,
  searchKeymap: false,
};

export default function CodeMirror({ language, label, invalid, words = [], onChange, ...editor }: CodeEditorProps) {
  const wordList = words.join("\n");
  const extensions = useMemo(() => {
    const completing = wordList ? [{ autocomplete: completeFromList(wordList.split("\n")) }] : [];
    return [
      LOOK,
      LANGUAGES[language](),
      EditorState.languageData.of(() => completing),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-invalid": String(Boolean(invalid)), tabindex: "0" }),
    ];
  }, [language, label, invalid, wordList]);
  // A new handler would configure the whole editor again, on every key.
  const latest = useRef(onChange);
  useEffect(() => void (latest.current = onChange));
  const report = useCallback((text: string) => latest.current?.(text), []);
  return (
    <ReactCodeMirror
      {...editor}
      theme="none"
      basicSetup={SETUP}
      indentWithTab={false}
      extensions={extensions}
      onChange={report}
    />
  );
}
