import clsx from "clsx";
import { Braces } from "lucide-react";
import { type ComponentProps, use, useMemo, useRef, useState } from "react";
import { Chooser } from "@/app/_ui/chooser";
import { Textarea, VERBATIM } from "@/app/_ui/field";
import { IconButton } from "@/app/_ui/icon-button";
import { holdsTemplate } from "@/lib/engine/templates/parse";
import { shorten } from "@/lib/engine/values";
import { useNames } from "../form/use-names";
import { referenceChoices } from "./choices";
import { evaluate } from "./evaluate";
import { PlaceContext } from "./place";
import type { Readable } from "./scope";

function Preview({ text, readable, isUrl }: { text: string; readable: Readable; isUrl?: boolean }) {
  const { value, fault, unknown } = evaluate(text, readable, isUrl);
  if (fault ?? unknown)
    return <p className={clsx("text-xs wrap-anywhere", fault ? "text-warn" : "text-muted")}>{fault ?? unknown}</p>;
  return (
    <p className="line-clamp-3 font-mono text-xs text-good wrap-anywhere">= {shorten(JSON.stringify(value), 300)}</p>
  );
}

function References({ readable, ...chooser }: { readable: Readable; onPick(path: string): void; onClose(): void }) {
  const { takesSecrets } = use(PlaceContext);
  const { names: secrets, error } = useNames(takesSecrets ? "secret" : undefined);
  const choices = useMemo(() => referenceChoices(readable, secrets ?? []), [readable, secrets]);
  return <Chooser title="Insert a reference" mono choices={choices} error={error} {...chooser} />;
}

type Props = Omit<ComponentProps<"textarea">, "onChange"> & { label: string; text: string; onText(text: string): void };

/** Text that may hold templates. Typing `{{` offers what can be read here, and the value shows under it. */
export function TemplateInput({ label, text, onText, rows = 1, ...textarea }: Props) {
  const { readable, isUrl } = use(PlaceContext);
  const box = useRef<HTMLTextAreaElement>(null);
  const hadFocus = useRef(false);
  const [replacing, setReplacing] = useState<[from: number, to: number]>();

  /** A field that was never in focus has its caret at the start, where nobody put it. */
  function offer() {
    const caret = hadFocus.current ? box.current : null;
    setReplacing([caret?.selectionStart ?? text.length, caret?.selectionEnd ?? text.length]);
  }

  function insert(path: string, [from, to]: [number, number]) {
    const before = text.slice(0, from);
    const isInside = before.lastIndexOf("{{") > before.lastIndexOf("}}");
    const head = before + (isInside ? path : `{{ ${path} }}`);
    onText(head + text.slice(to));
    requestAnimationFrame(() => {
      box.current?.focus();
      box.current?.setSelectionRange(head.length, head.length);
    });
  }

  return (
    <div className="min-w-0 space-y-1">
      <div className="relative">
        <Textarea
          {...VERBATIM}
          {...textarea}
          ref={box}
          aria-label={label}
          rows={rows}
          value={text}
          className={clsx(
            "field-sizing-content max-h-72 resize-none py-[0.3125rem]",
            rows > 1 ? "min-h-20" : "min-h-8",
            readable && "pr-9",
          )}
          onFocus={() => (hadFocus.current = true)}
          // A line break that nobody sees in a one-line field would be sent. Shift still makes one.
          onKeyDown={(event) => rows === 1 && event.key === "Enter" && !event.shiftKey && event.preventDefault()}
          onChange={({ target: { value, selectionStart: at }, nativeEvent }) => {
            onText(value);
            const opened = (nativeEvent as InputEvent).data === "{" && value.endsWith("{{", at);
            if (readable && opened) setReplacing([at - 2, at]);
          }}
        />
        {readable && (
          <div className="absolute top-0.5 right-0.5 in-disabled:hidden">
            <IconButton label={`Insert a reference in ${label}`} icon={Braces} onClick={offer} />
          </div>
        )}
      </div>
      {readable && holdsTemplate(text) && <Preview {...{ text, readable, isUrl }} />}
      {readable && replacing && (
        <References
          readable={readable}
          onPick={(path) => insert(path, replacing)}
          onClose={() => setReplacing(undefined)}
        />
      )}
    </div>
  );
}
