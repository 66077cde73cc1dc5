// Typed access to ops of the transform dialect.

import { Attribute, type AttributeLike } from "./ir/attribute.js";
import { Operation, type Position } from "./ir/operation.js";
import type { Value } from "./ir/value.js";

export interface ApplyRegisteredPassParts {
  /** The handle to the ops that the pass runs on. */
  target: Value;
  /** The name of a pass, or of a registered pipeline. */
  passName: string;
  options?: Record<string, AttributeLike>;
  /** The default is the type of `target`. */
  resultType?: string;
}

/** `transform.apply_registered_pass`. */
export class ApplyRegisteredPassOp {
  static readonly opName = "transform.apply_registered_pass";

  private constructor(readonly operation: Operation) {}

  static create(parts: ApplyRegisteredPassParts & Position): ApplyRegisteredPassOp {
    const { target, passName, options = {}, resultType = target.type } = parts;
    const attributes = { pass_name: passName, options };
    return new this(Operation.create(this.opName, { ...parts, operands: [target], results: [resultType], attributes }));
  }

  /** Throws a `TypeError` if the op is of another kind. */
  static from(op: Operation): ApplyRegisteredPassOp {
    if (op.name !== this.opName) throw new TypeError(`expected '${this.opName}', found '${op.name}'`);
    return new this(op);
  }

  get result(): Value {
    return this.operation.result;
  }

  get target(): Value {
    const [target] = this.operation.operands;
    if (!target) throw new Error(`this '${ApplyRegisteredPassOp.opName}' has no target`);
    return target;
  }

  set target(target: Value) {
    this.operation.setOperand(0, target);
  }

  get passName(): string {
    return String(this.operation.getAttribute("pass_name")?.value ?? "");
  }

  set passName(name: string) {
    this.operation.setAttribute("pass_name", name);
  }

  /** A copy. */
  get options(): Record<string, Attribute> {
    return (this.operation.getAttribute("options")?.value ?? {}) as Record<string, Attribute>;
  }

  set options(options: Record<string, AttributeLike>) {
    this.setOptions(options);
  }

  /** Replaces all options. Only the parameters that the new ones refer to stay operands. */
  setOptions(options: Record<string, AttributeLike>): void {
    const params = this.operation.operands.slice(1);
    const kept: Value[] = [];
    const entries = Object.entries(Attribute.from(options).value as Record<string, Attribute>);
    const renumberedEntries = entries.map(([name, value]) => [name, renumbered(value, params, kept)]);
    this.operation.operands = [this.target, ...kept];
    this.operation.setAttribute("options", Object.fromEntries(renumberedEntries));
  }

  /** Removes all options, with their parameters. */
  removeOptions(): void {
    this.setOptions({});
  }

  getOption(name: string): Attribute | undefined {
    return new Map(Object.entries(this.options)).get(name);
  }

  setOption(name: string, value: AttributeLike): void {
    this.options = { ...this.options, [name]: value };
  }

  removeOption(name: string): void {
    this.options = Object.fromEntries(Object.entries(this.options).filter(([other]) => other !== name));
  }
}

/** Appends to `kept` each of `params` that `value` refers to, and makes it refer to its place there. */
function renumbered(value: Attribute, params: Value[], kept: Value[]): Attribute {
  const elements = value.value;
  if (Array.isArray(elements)) return Attribute.from(elements.map((element) => renumbered(element, params, kept)));
  const param = params[Number(/^#transform\.param_operand<index = (\d+)/.exec(String(value))?.[1])];
  return param ? Attribute.parse(`#transform.param_operand<index = ${kept.push(param) - 1}>`) : value;
}
