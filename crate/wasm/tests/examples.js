// Runs the examples of docs/js-api.md on the npm package's library, which scripts/stage.js copies to `staged/`.

const AsyncFunction = (async () => {}).constructor;

/**
 * @param {string} code
 * @param {object} passlab
 */
export async function printedBy(code, passlab) {
  let printed = "";
  const log = (/** @type {unknown[]} */ ...values) => (printed += `${values.join(" ")}\n`);
  await AsyncFunction("passlab", "console", code)(passlab, { log });
  return printed.trimEnd();
}

/** @param {number} threads */
export async function checkExamples(threads) {
  const staged = `${location.origin}/tests/staged`;
  const passlab = await import(/* @vite-ignore */ `${staged}/library/index.js`);
  if ((await passlab.init({ threads })).threads !== threads) throw new Error("the library's pool did not start");
  const examples = await (await fetch(`${staged}/examples.json`)).json();
  for (const { heading, code, output } of examples) {
    const printed = await printedBy(code, passlab);
    if (printed !== output) throw new Error(`the example under "${heading}" printed:\n${printed}`);
  }
  return examples.length;
}
