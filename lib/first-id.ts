/** The lowest version 7 ID of a time. Such an ID starts with its time, so an index of IDs also cuts out a period. */
export function firstIdAt(time: Date) {
  const hex = Math.max(0, +time).toString(16).padStart(12, "0");
  return `${hex.slice(0, 8)}-${hex.slice(8)}-0000-0000-000000000000`;
}
