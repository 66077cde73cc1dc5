// The row of tabs at the head of a pane.

import { indexAfterKey } from "./window";

interface TabsProps<T extends string> {
  label: string;
  tabs: readonly T[];
  value: T | undefined;
  onChange: (tab: T) => void;
}

export function Tabs<T extends string>({ label, tabs, value, onChange }: TabsProps<T>) {
  const current = Math.max(0, value === undefined ? 0 : tabs.indexOf(value));
  return (
    <div
      class="tabs"
      role="tablist"
      aria-label={label}
      onKeyDown={(event) => {
        const next = indexAfterKey(event, current, tabs.length, "x");
        const button = next === undefined ? undefined : event.currentTarget.querySelectorAll("button")[next];
        button?.focus();
        button?.click();
      }}
    >
      {tabs.map((tab, index) => (
        <button
          key={tab}
          role="tab"
          aria-selected={tab === value}
          tabIndex={index === current ? 0 : -1}
          onClick={() => onChange(tab)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}
