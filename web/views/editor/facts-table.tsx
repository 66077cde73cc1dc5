// A table of the input's foreign ops, whose boxes write the comments that declare facts about them.

import { groupBy } from "../group";
import type { Session } from "../session";
import { foreignOps } from "../text/foreign";
import { FACTS, factsIn, withFact, type Fact } from "./facts";

const MOST_OPS = 200;
const MEANINGS: Record<Fact, string> = {
  pure: "It has no effect: passes may merge, erase and hoist it",
  effectless: "Passes may merge and erase it, but not hoist it",
  constant: "It is pure, and goes to the top of its function as a constant does",
  commutative: "Its operands may be swapped",
  terminator: "It ends its block",
};

export function FactsTable({ session }: { session: Session }) {
  const { source } = session.workspace.value;
  // The chunks are those of the last run, and so may be of an earlier text.
  const isCurrent = session.chunks.areOf(source);
  const { from, to } = session.chunks.current.value?.range ?? { from: 0, to: source.length };
  const isSplit = session.chunks.current.value !== undefined;
  const text = source.slice(from, to);
  const declared = factsIn(text);
  const names = new Set([...foreignOps(text, session.registry.value)].map((op) => text.slice(op.from, op.to)));
  const dialects = groupBy([...names].sort().slice(0, MOST_OPS), (name) => `${name.split(".")[0]}.*`);

  const declare = (name: string, fact: Fact, holds: boolean) => {
    session.edit({ source: source.slice(0, from) + withFact(text, name, fact, holds) + source.slice(to) });
    void session.runNow();
  };
  const row = (name: string, dialect?: string) => (
    <tr key={name} class={dialect ? undefined : "dialect"}>
      <th scope="row">
        <code>{name}</code>
      </th>
      {FACTS.map((fact) => {
        const isInherited = dialect !== undefined && declared.get(dialect)?.has(fact) === true;
        return (
          <td>
            <input
              type="checkbox"
              aria-label={`${name} is ${fact}`}
              checked={isInherited || declared.get(name)?.has(fact) === true}
              disabled={isInherited || (isSplit && !isCurrent)}
              onChange={(event) => declare(name, fact, event.currentTarget.checked)}
            />
          </td>
        );
      })}
    </tr>
  );
  return (
    <div class="facts">
      <small>
        Passes assume the worst of an op whose dialect passlab lacks. Each box says more, by a comment in the input.
        {dialects.has("stablehlo.*") && " What holds of stablehlo is built in, and needs no box."}
      </small>
      <table>
        <thead>
          <tr>
            <th scope="col">Op</th>
            {FACTS.map((fact) => (
              <th scope="col" title={MEANINGS[fact]}>
                {fact}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...dialects].flatMap(([dialect, ops]) => [row(dialect), ...ops.map((name) => row(name, dialect))])}
        </tbody>
      </table>
      {names.size > MOST_OPS && <small>These are the first {MOST_OPS} ops.</small>}
    </div>
  );
}
