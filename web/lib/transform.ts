// Typed access to ops of the transform dialect.

import type { Attribute, AttributeLike } from "./ir/attribute.js";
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
    this.operation.setAttribute("options", options);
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
