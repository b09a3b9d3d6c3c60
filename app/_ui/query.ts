/** A path with these values as its query. Empty ones are left out. */
export function withQuery(path: string, values: Record<string, string | number | null | undefined>) {
  const given = Object.entries(values).flatMap(([name, value]) => ((value ?? "") === "" ? [] : [[name, `${value}`]]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}
