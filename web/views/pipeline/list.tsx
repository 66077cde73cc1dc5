// The pipeline as a list, in which passes are reordered, turned off and given options.

import type { OptionInfo, PassInfo } from "passlab/engine";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CheckBox, IconButton } from "../controls/buttons";
import { useQuery } from "../controls/query";
import type { Session } from "../session";
import { plainText } from "../text/format";
import { choicesOf, typeOf } from "./completion";
import { editSiblings, listItemsOf, printPipeline, withOption, type ListItem } from "./edits";

/** What the rows share. */
interface List {
  passes: PassInfo[];
  edit(item: ListItem, change: (siblings: ListItem[], index: number) => void): void;
  /** Where the focus goes once the rows are drawn again: to the first of these that is there and enabled. */
  refocus(...selectors: string[]): void;
}

export function PipelineList({ session }: { session: Session }) {
  const { pipeline } = session.workspace.value;
  // The list's own edits are not read back, so that each row keeps its identity and no click waits for the engine.
  const [edited, setEdited] = useState<{ pipeline: string; items: ListItem[] }>();
  const isOwn = edited?.pipeline === pipeline;
  const read = useQuery(
    async (signal) => {
      if (isOwn) return undefined;
      const { items } = await session.engine.readPipeline(session.request(), { signal });
      return items && listItemsOf(items);
    },
    [pipeline],
  );
  const items = isOwn ? edited.items : read.pending ? undefined : read.value;

  const root = useRef<HTMLDivElement>(null);
  const wanted = useRef<string[]>(undefined);
  useLayoutEffect(() => {
    const found = wanted.current?.map((selector) => root.current?.querySelector<HTMLElement>(`${selector}:enabled`));
    if (found) (found.find(Boolean) ?? root.current)?.focus();
    wanted.current = undefined;
  }, [edited]);

  if (!items) {
    const reason = read.pending ? "Reading the pipeline…" : read.error;
    return <p class="empty">{reason ?? "Fix the pipeline's brackets and commas to edit it as a list."}</p>;
  }
  const list: List = {
    passes: session.registry.value.passes,
    refocus: (...selectors) => (wanted.current = selectors),
    edit(item, change) {
      const next = editSiblings(items, item, change);
      setEdited({ pipeline: printPipeline(next), items: next });
      session.edit({ pipeline: printPipeline(next) });
    },
  };
  return (
    <div class="pipeline-list" ref={root} tabIndex={-1}>
      {items.length === 0 ? <p class="empty">The pipeline has no passes yet.</p> : <Rows items={items} list={list} />}
    </div>
  );
}

function Rows({ items, parent, list }: { items: ListItem[]; parent?: ListItem; list: List }) {
  return (
    <ol>
      {items.map((item, index) => (
        <Row key={item.id} {...{ item, parent, list }} above={items[index - 1]} below={items[index + 1]} />
      ))}
    </ol>
  );
}

const buttonOf = (item: ListItem, action: "up" | "down" | "Remove") =>
  `[data-item="${item.id}"] > ${action === "Remove" ? `[aria-label^="Remove "]` : `[aria-label$=" ${action}"]`}`;

interface RowProps {
  item: ListItem;
  parent?: ListItem;
  above?: ListItem;
  below?: ListItem;
  list: List;
}

function Row({ item, parent, above, below, list }: RowProps) {
  const [showsOptions, setShowsOptions] = useState(false);
  const pass = item.children ? undefined : list.passes.find(({ argument }) => argument === item.argument);
  const update = (change: Partial<ListItem>) => list.edit(item, (all, index) => (all[index] = { ...item, ...change }));
  const move = (by: -1 | 1) => {
    list.refocus(buttonOf(item, by < 0 ? "up" : "down"), buttonOf(item, by < 0 ? "down" : "up"));
    list.edit(item, (all, index) => all.splice(index + by, 0, ...all.splice(index, 1)));
  };
  const remove = () => {
    list.refocus(...[below, above, parent].flatMap((next) => (next ? buttonOf(next, "Remove") : [])));
    list.edit(item, (all, index) => all.splice(index, 1));
  };

  return (
    <li>
      <div class="pipeline-item" data-item={item.id} title={plainText(pass?.description)}>
        <CheckBox checked={item.enabled} onChange={(enabled) => update({ enabled })}>
          <code class={item.children && "token-type"}>{item.name}</code>
        </CheckBox>
        {pass && pass.options.length > 0 && (
          <button class="quiet" aria-expanded={showsOptions} onClick={() => setShowsOptions(!showsOptions)}>
            Options{item.options.length > 0 && ` (${item.options.length})`}
          </button>
        )}
        <IconButton icon="up" label={`Move ${item.name} up`} disabled={!above} onClick={() => move(-1)} />
        <IconButton icon="down" label={`Move ${item.name} down`} disabled={!below} onClick={() => move(1)} />
        <IconButton icon="close" label={`Remove ${item.name}`} onClick={remove} />
      </div>
      {showsOptions &&
        pass?.options.map((option) => (
          <OptionField
            option={option}
            value={valueOf(item, option)}
            onChange={(value) => update({ options: withOption(item.options, option.name, value) })}
          />
        ))}
      {item.children && <Rows items={item.children} parent={item} list={list} />}
    </li>
  );
}

/** A list that is given twice adds up. Of any other option the last counts, and a bool's bare name is true. */
function valueOf({ options }: ListItem, option: OptionInfo): string {
  const bare = option.type === "bool" ? "true" : "";
  const values = options.filter(([name]) => name === option.name).map(([, value]) => value ?? bare);
  return option.list ? values.join(",") : (values.at(-1) ?? "");
}

function OptionField(props: { option: OptionInfo; value: string; onChange: (value: string) => void }) {
  const { option, value, onChange } = props;
  const choices = option.list ? [] : choicesOf(option);
  const commit = (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value.trim());
  return (
    <label class="option">
      <code>{option.name}</code>
      {choices.length > 0 ? (
        <select value={value} onChange={commit}>
          <option value="">{option.default ? `${option.default} (default)` : "unset"}</option>
          {(value === "" || choices.includes(value) ? choices : [...choices, value]).map((choice) => (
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
