// Small controls: icon buttons, a copy button, check boxes and a choice among a few.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { copyPromised, copyText } from "./clipboard";
import { Icon, type IconName } from "./icon";

const CONFIRM_MS = 1500;

/** A disabled one stays focusable, so that the press which disables it does not drop the focus. */
export function IconButton(props: { icon: IconName; label: string; disabled?: boolean; onClick: () => void }) {
  const { icon, label, disabled, onClick } = props;
  return (
    <button
      class="quiet square"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function CopyButton({ label, text }: { label: string; text: () => string | Promise<string> }) {
  const [outcome, setOutcome] = useState<"check" | "close">();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async () => {
    const made = text();
    setOutcome((await (typeof made === "string" ? copyText(made) : copyPromised(made))) ? "check" : "close");
  };
  const labels = { check: "Copied", close: "The browser refused to copy" };
  return <IconButton icon={outcome ?? "copy"} label={outcome ? labels[outcome] : label} onClick={copy} />;
}

export function CheckBox(props: { checked: boolean; onChange: (on: boolean) => void; children: ComponentChildren }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  options: Record<T, string>;
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  return (
    <div class="choice" role="group" aria-label={label}>
      {(Object.keys(options) as T[]).map((option) => (
        <button key={option} aria-pressed={option === value} onClick={() => onChange(option)}>
          {options[option]}
        </button>
      ))}
    </div>
  );
}
