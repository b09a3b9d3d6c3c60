import { expect, test } from "vitest";
import { LEVEL_DETAILS } from "@/lib/access/levels";
import { PERMISSIONS } from "@/lib/access/permissions";
import { OPERATIONS } from "@/lib/operations/catalogue";
import { TOOLSETS } from "@/lib/operations/define";
import { schemasOf } from "@/lib/operations/schemas";

const cell = (text = "") => text.replaceAll("|", "\\|").replaceAll("<", "&lt;");

function typeOf(schema) {
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(", ");
  return schema.type === "array" ? `list of ${typeOf(schema.items)}` : String(schema.type ?? "JSON");
}

function entryOf(operation) {
  const { input, output } = schemasOf(operation);
  const { role, level } = PERMISSIONS[operation.permission];
  const rows = Object.entries(input.properties)
    .filter(([name]) => name !== "teamId")
    .map(([name, schema]) => {
      const given = input.required?.includes(name)
        ? "required"
        : "default" in schema
          ? `\`${JSON.stringify(schema.default)}\``
          : "";
      return `| \`${name}\` | ${typeOf(schema)} | ${given} | ${cell(schema.description)} |`;
    });
  const returns = Object.keys(output.properties).map((name) => `\`${name}\``);
  return [
    `### \`${operation.name}\``,
    cell(operation.description),
    `Needs ${level ? `**${LEVEL_DETAILS[level].label}**` : "a person in the dashboard"}, and the role ${role}.` +
      (operation.action ? ` Logs \`${operation.action}\`.` : "") +
      (returns.length > 0 ? ` Returns ${returns.join(", ")}.` : ""),
    ...(rows.length > 0 ? [["| Argument | Type | Default | |", "|---|---|---|---|", ...rows].join("\n")] : []),
  ];
}

test("docs/tools.md is what the operations say", async () => {
  const parts = [
    "# Tools",
    "Generated from the operations. Each also takes `teamId`. [API](api.md) says how to call them, and `/api/openapi.json` has their whole schemas.",
    ...TOOLSETS.flatMap((name) => [
      `## ${name}`,
      ...OPERATIONS.filter(({ toolset }) => toolset === name).flatMap(entryOf),
    ]),
  ];
  await expect(`${parts.join("\n\n")}\n`).toMatchFileSnapshot("../../docs/tools.md");
});
