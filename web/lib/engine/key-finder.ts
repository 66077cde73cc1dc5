// Finds where a script wrote a part of an object, from the keys that lead to it. An object has no positions at run
// time, so this reads the text: only its brackets, commas and words, and a `const` where a name stands for a part.

interface Token {
  /** A string's is without its quotes. */
  text: string;
  offset: number;
  /** How many brackets are open around it. */
  depth: number;
  isPunctuation: boolean;
}

const TOKEN = /\/\/.*|\/\*[^]*?\*\/|(["'`])((?:\\[^]|(?!\1)[^\\])*)\1|[\w$]+|([{}[\](),;:=])/g;
/** How many names in a row may each stand for the next. */
const MOST_NAMES = 4;

/** The offset of the last key that is found, in the argument of the call at `call`. */
export function findKey(source: string, call: number, path: readonly string[]): number {
  const tokens = tokensOf(source);
  let at = tokens.findIndex(({ offset }) => offset >= call);
  for (const key of path) {
    const found = keyInside(tokens, at, key, MOST_NAMES);
    if (found === undefined) break;
    at = found;
  }
  return tokens[at]?.offset ?? call;
}

function tokensOf(source: string): Token[] {
  let depth = 0;
  return Array.from(source.matchAll(TOKEN), ({ 0: whole, 2: quoted, 3: mark, index }) => {
    if (mark && ")]}".includes(mark)) depth--;
    const token = { text: quoted ?? whole, offset: index + (quoted ? 1 : 0), depth, isPunctuation: Boolean(mark) };
    if (mark && "([{".includes(mark)) depth++;
    return token;
  });
}

/** The indices of the tokens after the one at `start`, up to the end of its expression. */
function extent(tokens: Token[], start: number): number[] {
  const own = tokens[start]?.depth ?? 0;
  const ends = ({ text, depth, isPunctuation }: Token) =>
    depth < own || (depth === own && (isPunctuation ? ",;".includes(text) : text === "const"));
  const indices = [];
  for (let index = start + 1; index < tokens.length && !ends(tokens[index]!); index++) indices.push(index);
  return indices;
}

/** The outermost such key in the expression at `start`, or else in what one of its names was given. */
function keyInside(tokens: Token[], start: number, key: string, names: number): number | undefined {
  const depthAt = (index: number) => tokens[index]!.depth;
  const inside = extent(tokens, start).sort((a, b) => depthAt(a) - depthAt(b));
  const own = inside.find((index) => tokens[index]!.text === key && tokens[index - 1]!.text !== ":");
  if (own !== undefined || names === 0) return own;
  for (const index of [start, ...inside]) {
    const name = tokens[index]?.text;
    const declared = tokens.findIndex(
      ({ text }, at) => text === name && /^(const|let)$/.test(tokens[at - 1]?.text ?? ""),
    );
    const found = declared < 0 || declared === start ? undefined : keyInside(tokens, declared, key, names - 1);
    if (found !== undefined) return found;
  }
  return undefined;
}
