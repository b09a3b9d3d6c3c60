// Each of the formats' components as a field.
import { compilePattern } from "@/lib/engine/pattern";
import { Mistake } from "@/lib/engine/problem";
import { member, shorten } from "@/lib/engine/values";
import type { JsonObject } from "@/lib/json";
import type { FieldDefinition } from "../model/field";
import { coordinates, gridReference, inCountry } from "./places";
import { numberIn, textIn, type Component } from "./source";

type Rules = Omit<FieldDefinition, "id">;
export type Convert = (component: Component) => Rules;

export const CONTENT = [
  "Para",
  "Html",
  "Markdown",
  "InsetText",
  "Details",
  "List",
  "FlashCard",
  "NotificationBanner",
  "ContextComponent",
];

const range = ({ min, max, length }: JsonObject) => [numberIn(length ?? min), numberIn(length ?? max)];

function pattern(source: string | undefined): Partial<Rules> {
  try {
    if (source !== undefined) compilePattern(source);
    return { pattern: source };
  } catch (error) {
    if (error instanceof Mistake) return { unsupported: error.message };
    throw error;
  }
}

const text =
  (type: Rules["type"], more?: Partial<Rules>): Convert =>
  ({ schema, options }) => {
    const [minLength, maxLength] = range(schema);
    return {
      type,
      minLength,
      maxLength,
      maxWords: numberIn(options.maxWords),
      ...more,
      ...pattern(textIn(schema.regex)),
    };
  };

function items(schema: JsonObject) {
  const [minItems, maxItems] = range(schema);
  return { minItems, maxItems };
}

const accepted = (kinds: unknown) =>
  textIn(kinds)
    ?.split(",")
    .map((kind) => kind.trim());

const dated =
  (type: "date" | "dateTime"): Convert =>
  ({ options }) => ({
    type,
    // Their engines take 0 for no limit.
    maxDaysInPast: numberIn(options.maxDaysInPast) || undefined,
    maxDaysInFuture: numberIn(options.maxDaysInFuture) || undefined,
    min: type === "date" ? textIn(options.earliestDate)?.slice(0, 10) : undefined,
    max: type === "date" ? textIn(options.latestDate)?.slice(0, 10) : undefined,
  });

const decimalsIn = (precision: number | undefined) => precision && Math.min(Math.max(precision, 0), 15);

const plain = (type: Rules["type"]) => () => ({ type });

const COMPONENTS: Record<string, Convert> = {
  TextField: text("text"),
  MultilineTextField: text("text", { multiline: true }),
  FreeTextField: text("text", { multiline: true }),
  EmailAddressField: text("email"),
  WebsiteField: text("url"),
  TelephoneNumberField: (component) => ({
    // A pattern of its own replaces the usual one.
    ...(textIn(component.schema.regex) ? text("text", { example: "01632 960000" }) : text("phone"))(component),
    ...(component.options.format && {
      unsupported: "Whether a number is a real UK or international one is not checked.",
    }),
  }),
  HiddenField: () => ({ type: "text", required: false }),
  NumberField: ({ schema }) => ({
    type: "number",
    min: numberIn(schema.min),
    max: numberIn(schema.max),
    decimals: decimalsIn(numberIn(schema.precision)),
    unsupported:
      (schema.minPrecision ?? schema.minLength ?? schema.maxLength)
        ? "Rules on how many digits are typed are not checked."
        : undefined,
  }),
  YesNoField: plain("boolean"),
  DeclarationField: plain("declaration"),
  RadiosField: plain("choice"),
  SelectField: plain("choice"),
  AutocompleteField: plain("choice"),
  CheckboxesField: ({ schema }) => ({ type: "choices", ...items(schema) }),
  DateField: dated("date"),
  DatePartsField: dated("date"),
  DateTimeField: dated("dateTime"),
  DateTimePartsField: dated("dateTime"),
  TimeField: plain("time"),
  MonthYearField: ({ options }) => ({
    type: "monthYear",
    min: textIn(options.earliestMonthYear)?.slice(0, 7),
    max: textIn(options.latestMonthYear)?.slice(0, 7),
  }),
  UkAddressField: plain("address"),
  FileUploadField: ({ schema, options }) => ({ type: "files", accept: accepted(options.accept), ...items(schema) }),
  ClientSideFileUploadField: ({ options: { minimumRequiredFiles, dropzoneConfig } }) => ({
    type: "files",
    required: Boolean(numberIn(minimumRequiredFiles)),
    minItems: numberIn(minimumRequiredFiles),
    maxItems: numberIn(member(dropzoneConfig, "maxFiles")),
    accept: accepted(member(dropzoneConfig, "acceptedFiles")),
  }),
  EastingNorthingField: coordinates({ easting: [0, 700_000], northing: [0, 1_300_000] }, 0),
  LatLongField: coordinates({ latitude: [49.85, 60.859], longitude: [-13.687, 1.767] }, 7),
  OsGridRefField: gridReference(3, 4, 5),
  NationalGridFieldNumberField: gridReference(4),
  GeospatialField: ({ schema, options }) => ({
    type: "features",
    ...items(schema),
    unsupported: inCountry(options) ?? (options.geometryTypes ? "The kinds of shape are not checked." : undefined),
  }),
  PaymentField: () => ({ type: "text", required: false, unsupported: "Payments are not simulated." }),
};

const unknown: Convert = ({ type }) => ({
  type: "text",
  required: false,
  unsupported: `The component ${shorten(type)} is not known.`,
});

export function rulesOf(component: Component): Rules {
  const { type, title, hint, options } = component;
  const convert = (Object.hasOwn(COMPONENTS, type) && COMPONENTS[type]) || unknown;
  const required = options.required === false ? false : undefined;
  return { label: title && shorten(title, 1000), hint: hint && shorten(hint, 1000), required, ...convert(component) };
}
