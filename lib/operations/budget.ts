import type { Caller } from "@/lib/access/seat";

/** How many bytes of JSON a result may take. AI clients drop a larger answer whole. */
export const responseBudget = ({ door, connection }: Caller) =>
  door === "mcp" && connection ? connection.responseBytes : Infinity;
