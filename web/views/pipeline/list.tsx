// The pipeline as a list, in which passes are reordered, turned off and given options.

import type { OptionInfo, PassInfo } from "passlab/engine";
import { useState } from "preact/hooks";
import { CheckBox, IconButton } from "../controls/buttons";
import type { Session } from "../session";
import { plainText } from "../text/format";
import { choicesOf, typeOf } from "./completion";
import { editSiblings, ROOT_ANCHOR } from "./edits";
import { parseOptions, parsePipeline, printOptions, printPipeline, type PipelineItem } from "./syntax";

type Edit = (item: PipelineItem, edit: (siblings: PipelineItem[], index: number) => void) => void;

export function PipelineList({ session }: { session: Session }) {
  const items = parsePipeline(session.workspace.value.pipeline);
  if (!items) return <p class="empty">Fix the pipeline's brackets and commas to edit it as a list.</p>;
  const [first] = items;
  const shown = items.length === 1 && first?.name === ROOT_ANCHOR && first.enabled ? (first.children ?? []) : items;
  if (shown.length === 0) return <p class="empty">The pipeline has no passes yet.</p>;
  const edit: Edit = (item, change) => session.edit({ pipeline: printPipeline(editSiblings(items, item, change)) });
  return (
    <div class="pipeline-list">
      <Items items={shown} passes={session.registry.value.passes} edit={edit} />
    </div>
  );
}

function Items({ items, passes, edit }: { items: PipelineItem[]; passes: PassInfo[]; edit: Edit }) {
  // Keys follow a pass when it moves, so that the focus does too.
  const keyOf = (item: PipelineItem) => `${item.name} ${items.filter(({ name }) => name === item.name).indexOf(item)}`;
  return (
    <ol>
      {items.map((item, index) => (
        <Item key={keyOf(item)} {...{ item, passes, edit }} isFirst={index === 0} isLast={index === items.length - 1} />
      ))}
    </ol>
  );
}

function Item(props: { item: PipelineItem; passes: PassInfo[]; edit: Edit; isFirst: boolean; isLast: boolean }) {
  const { item, passes, edit } = props;
  const [showsOptions, setShowsOptions] = useState(false);
  const pass = item.children ? undefined : passes.find(({ argument }) => argument === item.name);
  const update = (change: Partial<PipelineItem>) => edit(item, (all, index) => (all[index] = { ...item, ...change }));
  const move = (by: number) => edit(item, (all, index) => all.splice(index + by, 0, ...all.splice(index, 1)));
  const values = parseOptions(item.options);
  const setOption = (name: string, value: string) => {
    if (value) values.set(name, value);
    else values.delete(name);
    update({ options: printOptions(values) });
  };

  return (
    <li>
      <div class="pipeline-item" title={plainText(pass?.description)}>
        <CheckBox checked={item.enabled} onChange={(enabled) => update({ enabled })}>
          <code class={item.children && "token-type"}>{item.name}</code>
        </CheckBox>
        {pass && pass.options.length > 0 && (
          <button class="quiet" aria-expanded={showsOptions} onClick={() => setShowsOptions(!showsOptions)}>
            Options{values.size > 0 && ` (${values.size})`}
          </button>
        )}
        <IconButton icon="up" label={`Move ${item.name} up`} disabled={props.isFirst} onClick={() => move(-1)} />
        <IconButton icon="down" label={`Move ${item.name} down`} disabled={props.isLast} onClick={() => move(1)} />
        <IconButton
          icon="close"
          label={`Remove ${item.name}`}
          onClick={() => edit(item, (all, at) => all.splice(at, 1))}
        />
      </div>
      {showsOptions &&
        pass?.options.map((option) => (
          <OptionField
            option={option}
            value={values.get(option.name) ?? ""}
            onChange={(value) => setOption(option.name, value)}
          />
        ))}
      {item.children && <Items items={item.children} passes={passes} edit={edit} />}
    </li>
  );
}

function OptionField({
  option,
  value,
  onChange,
}: {
  option: OptionInfo;
  value: string;
  onChange: (value: string) => void;
}) {
  const choices = option.list ? [] : choicesOf(option);
  const commit = (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value.trim());
  return (
    <label class="option">
      <code>{option.name}</code>
      {choices.length > 0 ? (
        <select value={value} onChange={commit}>
          <option value="">{option.default ? `${option.default} (default)` : "unset"}</option>
          {choices.map((choice) => (
            <option>{choice}</option>
          ))}
        </select>
      ) : (
        <input type="text" defaultValue={value} placeholder={option.default || typeOf(option)} onChange={commit} />
      )}
      <small>{plainText(option.description)}</small>
    </label>
  );
}
