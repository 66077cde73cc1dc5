// Splits one line of MLIR, or of a pipeline, into the tokens that get a colour.
// Neither language has a token that spans lines, so only the lines on screen are ever read.

export type TokenKind =
  "comment" | "string" | "value" | "block" | "symbol" | "attribute" | "type" | "number" | "op" | "keyword";

export interface Token {
  kind: TokenKind;
  from: number;
  to: number;
}

export type Tokenizer = (line: string) => Token[];

/** A constant can fill megabytes of one line; the rest of such a line stays plain. */
const COLOURED_COLUMNS = 2000;

const STRING = /"(?:[^"\\]|\\.)*"?/.source;
const NUMBER = /0x[\da-fA-F]+|\d+(?:\.\d*(?:[eE][+-]?\d+)?)?/.source;
const SCALAR = /[su]?i\d+|index|none|bf16|tf32|f\d+(?:E\d\w*)?/.source;
const SHAPE = `(?:(?:\\d+|[?*]|\\[\\d+\\])x)+(?:${SCALAR})?`;
const KEYWORD =
  /true|false|to|step|else|do|case|default|iter_args|ins|outs|attributes|private|public|nested|loc|dense(?:_resource)?|sparse|array|affine_map|affine_set|strided|unit|floordiv|ceildiv|mod/
    .source;

/** Builds a tokenizer that tries `rules` in order. A rule without a kind skips what it matches. */
function tokenizer(rules: [TokenKind | null, string][]): Tokenizer {
  const pattern = new RegExp(rules.map(([, rule]) => `(${rule})`).join("|"), "g");
  return (line) => {
    const tokens: Token[] = [];
    for (const match of line.slice(0, COLOURED_COLUMNS).matchAll(pattern)) {
      const kind = rules.find((_, index) => match[index + 1] !== undefined)?.[0];
      if (kind) tokens.push({ kind, from: match.index, to: match.index + match[0].length });
    }
    return tokens;
  };
}

export const irTokens = tokenizer([
  ["comment", "//.*"],
  ["op", '"\\w+\\.[\\w.$]+"(?=\\()'],
  ["string", STRING],
  ["value", "%[\\w$.-]+(?:#\\d+)?"],
  ["block", "\\^[\\w$.-]+"],
  ["symbol", `@(?:${STRING}|[\\w$.]+)`],
  ["attribute", "#[\\w$.]+"],
  ["type", `![\\w$.]+|${SHAPE}|(?:${SCALAR}|(?:tensor|memref|vector|complex|tuple)(?=<))(?![\\w.])`],
  ["number", NUMBER],
  ["op", "(?:[a-zA-Z_]\\w*\\.[\\w.$]*|module|return|call|call_indirect)(?![\\w.$]| *=)"],
  ["keyword", `(?:${KEYWORD})\\b`],
  [null, "[\\w$.]+"],
]);

export const llvmTokens = tokenizer([
  ["comment", ";.*"],
  ["string", STRING],
  ["block", "^\\d+:"],
  ["value", `%(?:${STRING}|[\\w.-]+)`],
  ["symbol", `@(?:${STRING}|[\\w.-]+)`],
  ["attribute", "[#!][\\w.]+"],
  ["type", "(?:i\\d+|ptr|void|half|bfloat|float|double|x86_fp80|fp128|label|token|metadata)\\b"],
  ["number", `0x[HRKLM][\\dA-F]+|${NUMBER}`],
  ["op", "(?<=^ {2}(?:%\\d+ = )?)[a-z_]+"],
  ["keyword", "(?:define|declare|global|constant|attributes|true|false|null|undef|poison|zeroinitializer|to)\\b"],
  [null, "[\\w.]+"],
]);

export const pipelineTokens = tokenizer([
  ["comment", "![\\w.-]+(?:\\{[^}]*\\}?)?"],
  ["string", STRING],
  ["type", "[\\w.-]+(?=\\s*\\()"],
  ["attribute", "[\\w-]+(?==)"],
  ["number", "(?<==)[^\\s{}]+"],
  ["op", "[a-zA-Z][\\w.-]*"],
]);

export const scriptTokens = tokenizer([
  ["comment", "//.*"],
  ["string", `${STRING}|'(?:[^'\\\\]|\\\\.)*'?|\`[^\`]*\`?`],
  ["number", NUMBER],
  [
    "op",
    "(?:const|let|function|return|if|else|for|of|in|while|break|continue|new|throw|try|catch|true|false|null|undefined)\\b",
  ],
  ["symbol", "[\\w$]+(?=\\()"],
  [null, "[\\w$]+"],
]);
