// The pass reference, written from the registry.

import type { OptionInfo, PassInfo, Registry } from "../lib/types.js";

export function passReference({ passes, pipelines }: Registry): string {
  const sorted = passes.toSorted((a, b) => a.argument.localeCompare(b.argument, "en"));
  return [
    "# Pass reference",
    "Options go in braces after a pass's name, with spaces between them: `canonicalize{top-down=false max-iterations=2}`.",
    ...sorted.flatMap(passSection),
    ...pipelines.flatMap(({ name, description, pipeline }) => [
      `## ${name}`,
      description,
      `Stands for ${code(pipeline)}.`,
    ]),
  ].join("\n\n");
}

function passSection({ argument, description, opName, options, statistics }: PassInfo): string[] {
  return [
    `## ${argument}`,
    `${description.replace(/\.$/, "")}. Runs on ${opName ? code(opName) : "any isolated op"}.`,
    table(["Option", "Type", "Default", "Meaning"], options.map(optionRow)),
    table(
      ["Statistic", "Meaning"],
      statistics.map(({ name, description }) => [code(name), description]),
    ),
  ];
}

function optionRow(option: OptionInfo): string[] {
  const type = option.type === "enum" ? option.choices.map(code).join(", ") : option.type;
  const fallback = option.required ? "required" : option.default ? code(option.default) : "unset";
  return [code(option.name), option.list ? `list of ${type}` : type, fallback, option.description];
}

function code(text: string): string {
  return `\`${text}\``;
}

function table(titles: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const line = (cells: string[]) =>
    `| ${cells.map((cell) => cell.replace(/\s+/g, " ").replaceAll("|", "\\|")).join(" | ")} |`;
  return [titles, titles.map(() => "---"), ...rows].map(line).join("\n");
}
