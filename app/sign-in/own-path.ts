/** Where to go after signing in: only ever a path of ours. Browsers drop tabs and read `\` as `/`, so neither passes. */
export const ownPath = (wanted: unknown) =>
  typeof wanted === "string" && /^\/\w[\w/-]*(\?[!-~]*)?$/.test(wanted) ? wanted : "/";
