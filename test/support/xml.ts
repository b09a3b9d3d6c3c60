import { SaxesParser } from "saxes";

/** Every element in order, as `{tag, text, ...attributes}`. Throws unless the text is well-formed XML. */
export function elementsOf(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => elements.push({ tag: name, text: "", ...attributes }));
  parser.on("text", (text) => text.trim() && (elements.at(-1).text += text));
  parser.write(xml).close();
  return elements;
}
