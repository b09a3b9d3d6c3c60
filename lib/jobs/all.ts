// Every job; a line here lets workers take it.
export { weeklySummary } from "@/lib/insights/reviews/weekly";
export { runFailed } from "@/lib/triggers/failures";
export { scheduleTick, sourceTick } from "@/lib/triggers/ticks";
export { planLane } from "@/lib/plans/run/lane";
export { planTick } from "@/lib/plans/schedule";
