// A run's progress as server-sent events.
import type { Seat } from "@/lib/access/seat";
import { asRefusal, invokeOperation } from "@/lib/operations/invoke";
import { watchWorkflowExecution as watch } from "@/lib/operations/runs/watch-workflow-execution";
import type { RunEvent } from "@/lib/run-events";
import { callersOrSignedIn, failureResponse } from "./http";

/** Proxies close a connection that has been silent for long. */
const KEEP_ALIVE_MS = 15_000;

const encode = (events: RunEvent[]) =>
  Buffer.from(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("") || ":\n\n");

/** It reads only as fast as the client does, so a slow one holds no backlog. */
function streamOf(first: RunEvent[], batches: AsyncGenerator<RunEvent[]>) {
  let cancelled = false;
  async function next(): Promise<RunEvent[] | undefined> {
    for (const until = Date.now() + KEEP_ALIVE_MS; !cancelled && Date.now() < until;) {
      const batch = await batches.next();
      if (batch.done) return undefined;
      if (batch.value.length > 0) return batch.value;
    }
    return [];
  }
  return new ReadableStream<Uint8Array>({
    start: (stream) => stream.enqueue(encode(first)),
    async pull(stream) {
      const events = await next().catch((error: unknown): RunEvent[] => [
        { type: "refused", error: asRefusal(error).toJSON() },
      ]);
      if (cancelled) return;
      if (events) stream.enqueue(encode(events));
      else stream.close();
    },
    async cancel() {
      cancelled = true;
      await batches.return(undefined);
    },
  });
}

export async function serveRunEvents(request: Request, signedIn: Seat[], executionId: string) {
  try {
    const args = { ...Object.fromEntries(new URL(request.url).searchParams), executionId };
    const { batches } = watch.output.parse(
      await invokeOperation(await callersOrSignedIn(request, signedIn), watch, args),
    );
    const first = await batches.next();
    // A client that left before the answer began never reads the stream, and so never cancels it.
    const leave = () => void batches.return(undefined);
    if (request.signal.aborted) leave();
    else request.signal.addEventListener("abort", leave);
    return new Response(streamOf(first.done ? [] : first.value, batches), {
      headers: { "content-type": "text/event-stream", "cache-control": "no-store", "x-accel-buffering": "no" },
    });
  } catch (error) {
    return failureResponse(error);
  }
}
