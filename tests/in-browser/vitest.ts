// Stands for `vitest` in a browser's worker, where only its runner and its matchers can go.

import {
  chai,
  customMatchers,
  GLOBAL_EXPECT,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
  setState,
} from "@vitest/expect";

[JestExtend, JestChaiExpect, JestAsymmetricMatchers].forEach((plugin) => chai.use(plugin));
Object.assign(globalThis, { [GLOBAL_EXPECT]: chai.expect });
setState({ assertionCalls: 0 }, chai.expect as never);

(chai.expect as unknown as { extend(expect: unknown, matchers: unknown): void }).extend(chai.expect, customMatchers);

export { describe, onTestFinished, test } from "@vitest/runner";
export const { expect } = chai;
