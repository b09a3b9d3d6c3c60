import { createServer } from "node:http";
import { config } from "@/lib/config";
import { telemetry } from "@/lib/telemetry";
import { jobsInHand } from "@/lib/jobs/queue";
import { driven } from "@/lib/runs/drive";
import { listenOn } from "./listen";

/** On a port of its own, so that a worker has them too and the public one does not. No label names a workspace. */
export async function serveMetrics() {
  const { metricsPort } = config();
  if (!metricsPort) return;
  const { collectDefaultMetrics, Counter, Gauge, Histogram, register } = await import("prom-client");
  collectDefaultMetrics();
  const buckets = [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30, 240];
  const seconds = (name: string, help: string, labelNames: string[]) =>
    new Histogram({ name, help, labelNames, buckets });
  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      name,
      help,
      collect() {
        this.set(read());
      },
    });

  const requests = seconds("greenroom_request_seconds", "HTTP requests.", ["route", "status"]);
  telemetry.on("request", ({ ms, ...labels }) => requests.observe(labels, ms / 1000));
  const runs = seconds("greenroom_run_seconds", "Runs that ended or parked here.", ["kind", "status"]);
  telemetry.on("run", ({ ms, ...labels }) => runs.observe(labels, ms / 1000));
  const calls = new Counter({
    name: "greenroom_calls_total",
    help: "Calls of operations.",
    labelNames: ["tool", "door", "code"],
  });
  telemetry.on("call", (labels) => calls.inc(labels));
  gauge("greenroom_runs_in_flight", "Runs that this process is executing.", () => driven.size);
  gauge("greenroom_jobs_in_flight", "Queued jobs that this process is working on.", jobsInHand);

  const server = createServer((_request, response) => {
    void register.metrics().then((text) => response.setHeader("content-type", register.contentType).end(text));
  });
  await listenOn(server, metricsPort, "GREENROOM_METRICS_PORT");
}
