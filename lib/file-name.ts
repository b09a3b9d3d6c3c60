import slugify from "slugify";

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** A workflow's name in lower-case letters, digits and hyphens, which every file system and header takes. */
export function fileNameOf(name: string) {
  const slug = slugify(name.replace(/[/\\._:]/g, " "), { lower: true, strict: true })
    .slice(0, 60)
    .replace(/-$/, "");
  return RESERVED_ON_WINDOWS.test(slug) ? `${slug}-workflow` : slug || "workflow";
}
