// What the check found: its switch, a mark on each step, and a sentence above the listing.

import type { CheckedStep } from "passlab/engine";
import type { ComponentChildren } from "preact";
import { CheckBox } from "../controls/buttons";
import type { Session } from "../session";
import { plural } from "../text/format";

const MARKS = {
  holds: { sign: "✓", label: "the answer holds" },
  changed: { sign: "✗", label: "the answer changed" },
  unchecked: { sign: "?", label: "not checked" },
};

export function VerdictMark({ step: { verdict, message } }: { step: CheckedStep }) {
  return (
    <span class="verdict-mark" data-verdict={verdict} role="img" aria-label={MARKS[verdict].label} title={message}>
      {MARKS[verdict].sign}
    </span>
  );
}

export function CheckSwitch({ session: { program } }: { session: Session }) {
  return (
    <CheckBox checked={program.isChecked.value} onChange={(on) => (program.isChecked.value = on)}>
      Check answers
    </CheckBox>
  );
}

/** Of the selected pass, or else of the whole pipeline. */
export function Verdict({ session }: { session: Session }) {
  const { isChecked, finding, worst, call } = session.program;
  const selected = session.step.value;
  if (!isChecked.value || !selected) return null;
  const { steps, error } = finding.value ?? {};
  if (error !== undefined) return <Sentence verdict="unchecked" text={error} />;
  if (!steps && session.activity.value === "cancelled") return null;
  if (!steps) return <p class="banner verdict">Checking each pass…</p>;
  const step = steps.get(selected.key) ?? (selected.kind === "pass" ? undefined : worst.value);
  if (!step && selected.kind === "pass")
    return <Sentence verdict="unchecked" text="it did not run, or ran only as a part of another pass" />;
  if (!step) {
    const calls = plural(steps.get("input")?.calls ?? 0, "call");
    return <Sentence verdict="holds" text={`Every pass that ran keeps the answer in ${calls}`} />;
  }
  const { entry, range, arguments: given } = step.change ?? {};
  return (
    <Sentence verdict={step.verdict} text={step.message}>
      {range && (
        <button class="link" onClick={() => (session.revealed.value = { origin: "source", range, focus: true })}>
          Show the op
        </button>
      )}
      {given && !session.showsLog.value && given !== call.value.arguments && (
        <button class="link" onClick={() => (call.value = { entry, arguments: given })}>
          Use these arguments
        </button>
      )}
    </Sentence>
  );
}

function Sentence(props: { verdict: CheckedStep["verdict"]; text: string; children?: ComponentChildren }) {
  return (
    <p class="banner verdict" data-verdict={props.verdict} role="status">
      <span>
        {props.verdict === "unchecked" && "Not checked: "}
        {props.text}
      </span>
      {props.children}
    </p>
  );
}
