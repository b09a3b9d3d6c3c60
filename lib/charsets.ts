/**
 * Rejects for a charset that it does not know. Node 20 reads windows-1252 as Latin-1, and loses characters such as €.
 * The library is slow to load, and most texts are UTF-8.
 */
export async function decoderFor(charset = "utf-8", options?: { fatal: boolean }) {
  if (/^utf-8$/i.test(charset)) return new TextDecoder(charset, options);
  return new (await import("@exodus/bytes/encoding.js")).TextDecoder(charset, options);
}
