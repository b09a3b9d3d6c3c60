import { Code } from "@/app/_ui/code";
import type { Consent } from "@/lib/access/oauth/authorization";

const PLACES = {
  site: "The website",
  computer: "A program on this computer, at",
  app: "The app on this device that opens",
};

/** A client chooses its own name, so the page also shows what it cannot fake: who published it, and where the code goes. */
export function WhoAsks({ client, destination, email }: Consent) {
  return (
    <dl className="grid gap-x-4 rounded-lg border bg-subtle px-3.5 py-3 wrap-anywhere *:odd:text-muted max-sm:*:odd:not-first:mt-2 sm:grid-cols-[auto_1fr] sm:gap-y-1.5">
      <dt>Asked by</dt>
      <dd>
        {client.name}
        {client.publisher ? (
          <>
            , as described by <Code>{client.publisher}</Code>
          </>
        ) : (
          ", a name that it chose itself"
        )}
      </dd>
      <dt>Returns to</dt>
      <dd>
        {PLACES[destination.type]} <Code>{destination.name}</Code>
      </dd>
      <dt>Acts as</dt>
      <dd>{email}</dd>
    </dl>
  );
}
