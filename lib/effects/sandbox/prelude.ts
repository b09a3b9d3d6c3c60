/**
 * Runs once inside QuickJS, before the snapshot. Given the host's functions, which only pass text and numbers and
 * stay out of the code's reach, it returns `start(fn, inputsJson)` and `report(error)`.
 */
export const PRELUDE = String.raw`(function (print, random, finish, maxLines, maxLength, maxDepth) {
  "use strict";
  const { parse, stringify } = JSON;
  const { Error, Date, Map, Set, String } = globalThis;
  const { isFinite } = Number;
  const { isArray } = Array;
  const tagOf = Function.prototype.call.bind(Object.prototype.toString);

  // QuickJS's own generator is part of the snapshot, so it would repeat itself in every run.
  Math.random = () => random();

  const readable = (key, value) =>
    typeof value === "bigint" || value instanceof Error ? String(value)
    : value instanceof Map || value instanceof Set ? [...value]
    : value;

  function show(value) {
    try {
      return typeof value === "object" && !(value instanceof Error) ? stringify(value, readable) : String(value);
    } catch {
      return tagOf(value);
    }
  }

  const cut = (text) => (text.length > maxLength ? text.slice(0, maxLength).toWellFormed() + "…" : text);

  let lines = 0;
  const printer = (prefix) => (...values) => {
    if (lines++ <= maxLines) print(stringify(cut(prefix + values.map(show).join(" "))));
  };
  const log = printer("");
  globalThis.console = { log, info: log, debug: log, dir: log, table: log, warn: printer("[warn] "), error: printer("[error] ") };

  // The output's lists and objects that are being written, outermost first.
  const open = Object.create(null);
  let depth = 0;
  function enter(parent, value) {
    while (depth > 0 && open[depth - 1] !== parent) depth--;
    open[depth++] = value;
    if (depth > maxDepth) throw "too deep";
    return value;
  }

  // Refuses what JSON.stringify would silently turn into null, {} or nothing.
  function strictly(key, value) {
    let what;
    switch (typeof value) {
      case "string": case "boolean": case "undefined":
        return value;
      case "number":
        if (isFinite(value)) return value;
        what = String(value);
        break;
      case "object": {
        if (value === null) {
          if (!(this[key] instanceof Date)) return null;
          what = "an invalid Date";
          break;
        }
        const tag = tagOf(value);
        if (tag === "[object Object]" || isArray(value)) return enter(this, value);
        if (value instanceof Error) return enter(this, { name: value.name, message: value.message, ...value });
        what = "a value of type " + tag.slice(8, -1);
        break;
      }
      default:
        what = typeof value === "bigint" ? "a BigInt" : "a " + typeof value;
    }
    throw key === "" ? "it is " + what : stringify(key) + " is " + what;
  }

  function report(error, kind = "thrown") {
    let stack = "";
    try {
      if (error instanceof Error) stack = String(error.stack);
    } catch {}
    finish(kind, stringify(cut(show(error))), stack);
  }

  async function start(fn, inputs) {
    let kind = "thrown";
    try {
      const value = await fn(parse(inputs));
      kind = "unwritable";
      finish("returned", stringify(value, strictly) ?? "null", "");
    } catch (error) {
      report(error, kind);
    }
  }

  return { start, report };
})`;
