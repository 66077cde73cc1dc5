// What can be typed next in a pipeline: a pass, an anchor, an option or an option's value.

import type { OptionInfo, PassInfo, Registry } from "passlab/engine";
import type { Offer } from "../editor/completing";
import { plainText } from "../text/format";
import { ROOT_ANCHOR } from "./edits";

/** `typed` is the pipeline up to the cursor. The offers replace it from `from` on. */
export function completePipeline(typed: string, registry: Registry): { from: number; offers: Offer[] } {
  const from = typed.length - (/[\w.-]*$/.exec(typed)?.[0].length ?? 0);
  const head = typed.slice(0, from);
  const { name, bracket } = innermostOpen(head);
  if (bracket !== "{") return { from, offers: passOffers(registry, name) };

  const options = registry.passes.find(({ argument }) => argument === name)?.options ?? [];
  const assigned = /([\w-]+)=(?:\S*,)?$/.exec(head)?.[1];
  if (assigned === undefined) return { from, offers: options.map(optionOffer) };
  const option = options.find(({ name }) => name === assigned);
  if (option?.type === "pipeline") return { from, offers: passOffers(registry, undefined) };
  return { from, offers: (option ? choicesOf(option) : []).map((label) => ({ label })) };
}

export function choicesOf({ type, choices }: OptionInfo): string[] {
  return type === "bool" ? ["true", "false"] : choices;
}

export function typeOf({ type, list }: OptionInfo): string {
  return list ? `list of ${type}` : type;
}

function innermostOpen(text: string): { name?: string; bracket?: string } {
  const open = [];
  for (const [, name, bracket] of text.matchAll(/([\w.-]*)\s*([({])|[)}]/g)) {
    if (bracket) open.push({ name, bracket });
    else open.pop();
  }
  return open.at(-1) ?? {};
}

function passOffers({ passes, pipelines, ops }: Registry, anchor = ROOT_ANCHOR): Offer[] {
  const anchors = [...ops.filter(({ isAnchor }) => isAnchor).map(({ name }) => name), "any"];
  return [
    ...passes.map((pass) => passOffer(pass, anchor)),
    ...pipelines.map(({ name, description, pipeline }) => ({
      label: name,
      detail: plainText(description),
      info: pipeline,
    })),
    ...anchors.map((label) => ({
      label,
      detail: `Run passes on each ${label === "any" ? "isolated op" : label} directly inside`,
      template: `${label}(\${})`,
    })),
  ];
}

function passOffer({ argument, description, opName, options }: PassInfo, anchor: string): Offer {
  const needsAnchor = opName !== undefined && opName !== anchor && anchor === ROOT_ANCHOR;
  return {
    label: argument,
    detail: plainText(description),
    info: options.length > 0 ? `Options: ${options.map(({ name }) => name).join(", ")}` : undefined,
    template: needsAnchor ? `${opName}(${argument}\${})` : undefined,
  };
}

function optionOffer(option: OptionInfo): Offer {
  const fallback = option.required ? ", required" : option.default ? `, default ${option.default}` : "";
  return {
    label: option.name,
    detail: typeOf(option) + fallback,
    info: plainText(option.description),
    template: `${option.name}=\${}`,
  };
}
