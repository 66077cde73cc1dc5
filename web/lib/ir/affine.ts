// Affine maps as plain data.

import type { AffineExpr, AffineMap } from "../wasm/types.js";

export type { AffineExpr, AffineMap };

const OPERATORS = { add: "+", mul: "*", mod: "mod", floordiv: "floordiv", ceildiv: "ceildiv" };

export function affineMapText({ dims, symbols, results }: AffineMap): string {
  const names = (letter: string, length: number) => Array.from({ length }, (_, index) => letter + index);
  return `affine_map<(${names("d", dims)})[${names("s", symbols)}] -> (${results.map(exprText)})>`;
}

function exprText(expr: AffineExpr): string {
  if (expr.kind === "constant") return `(${BigInt(expr.value)})`;
  if (expr.kind === "dim" || expr.kind === "symbol") return `${expr.kind[0]}${BigInt(expr.position)}`;
  if (!("lhs" in expr && Object.hasOwn(OPERATORS, expr.kind))) throw new TypeError("expected an affine expression");
  return `(${exprText(expr.lhs)} ${OPERATORS[expr.kind]} ${exprText(expr.rhs)})`;
}
