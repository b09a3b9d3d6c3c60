// The ways in which services write a value back.
const hex = (char, width) => char.charCodeAt(0).toString(16).padStart(width, "0");
const json = (text) => JSON.stringify(text).slice(1, -1);

export const base64Of = (text, alphabet = "base64") => Buffer.from(text).toString(alphabet);

export const ESCAPES = {
  url: encodeURIComponent,
  urlLowerCase: (text) => encodeURIComponent(text).replace(/%../g, (escape) => escape.toLowerCase()),
  urlKeepingSlashes: encodeURI,
  urlEveryByte: (text) => Buffer.from(text).toString("hex").replace(/../g, "%$&"),
  form: (text) => new URLSearchParams({ a: text }).toString().slice(2),
  json,
  jsonSlashes: (text) => json(text).replaceAll("/", "\\/"),
  jsonAscii: (text) => json(text).replace(/[^ -~]|[<>&+']/g, (char) => `\\u${hex(char, 4).toUpperCase()}`),
  jsonEveryCharacter: (text) => text.replace(/[^]/g, (char) => `\\u${hex(char, 4)}`),
  html: (text) =>
    text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&#34;").replaceAll("'", "&#x27;"),
};
