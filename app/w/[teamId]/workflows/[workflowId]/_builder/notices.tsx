import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { asText, Values } from "@/app/_ui/values";
import { shorten } from "@/lib/engine/values";
import type { Draft, DraftState } from "./draft/draft";
import type { Clash } from "./draft/merge";

const SHOWN = 5;

function inWords({ path: [first, stepNumber, ...rest], mine }: Clash): [string, string] {
  const inner = first === "steps" ? [`Step ${stepNumber}`, ...rest] : [first, stepNumber, ...rest];
  const place = inner.filter((key) => key !== undefined && key !== "params").join(" › ");
  if (mine === undefined) return [place, "You removed it."];
  return [
    place,
    first === "steps" && rest.length === 0 ? "You changed it, and they removed it." : shorten(asText(mine), 400),
  ];
}

/** What stands between an edit and its being saved. */
export function Notices({ draft, state: { error, held } }: { draft: Draft; state: DraftState }) {
  const [first] = held;
  return (
    <>
      {error && (
        <Notice
          tone="bad"
          role="alert"
          title="Your last edit is not saved"
          action={
            <Button size="sm" onClick={draft.flush}>
              Try again
            </Button>
          }
        >
          {error.message} It stays on this page, and Export as JSON keeps a copy.
        </Notice>
      )}
      {first && (
        <Notice tone="warn" role="alert" title={`${first.by ?? "Someone"} changed what you were changing`}>
          <p>The builder shows their version. Yours was:</p>
          <Values values={first.clashes.slice(0, SHOWN).map(inWords)} />
          {first.clashes.length > SHOWN && <p>and {first.clashes.length - SHOWN} more.</p>}
          <div className="flex gap-2 pt-1">
            <Button size="sm" onClick={() => draft.settle("theirs")}>
              Keep theirs
            </Button>
            <Button size="sm" onClick={() => draft.settle("mine")}>
              Use mine
            </Button>
          </div>
        </Notice>
      )}
    </>
  );
}
