// Keeps lit and FileCheck from finding directives in the text around the ones that a test means.

/** lit looks for these anywhere in a line. */
const LIT_KEYWORD = /(RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE):/g;
const STRING_OR_COMMENT_OR_CODE = /("(?:[^"\\]|\\.)*")|(\/\/.*)|[^"/]+/g;
const CHECK_PREFIX_FLAG = /-check-prefix(?:es)?[= ]+["']?([\w,-]+)/g;

/** The comments that are directives in `test`, to lit or under a prefix that one of its RUN lines gives to FileCheck. */
export function directivePattern(test: string): RegExp {
  const named = [...test.matchAll(CHECK_PREFIX_FLAG)].flatMap(([, list = ""]) => list.split(",").filter(Boolean));
  const prefixes = [...new Set(["CHECK", ...named])].join("|");
  return new RegExp(`${LIT_KEYWORD.source}|\\bEND\\.\\s*$|\\b(${prefixes})[\\w-]*(\\{LITERAL\\})?:`);
}

/** `input` without the comments that `directive` matches. In its IR, lit's keywords get another spelling. */
export function withoutDirectives(input: string, directive: RegExp): string {
  const clean = (piece: string, string?: string, comment?: string) => {
    if (comment) return directive.test(comment) ? "" : comment;
    return piece.replace(LIT_KEYWORD, string ? "$1\\3A" : "$1 :");
  };
  const lines = input.split("\n").flatMap((line) => {
    const cleaned = line.replace(STRING_OR_COMMENT_OR_CODE, clean);
    return cleaned === line ? line : cleaned.trim() ? cleaned.trimEnd() : [];
  });
  return lines.join("\n");
}

export function hiddenInCheck(pattern: string): string {
  return pattern.replace(LIT_KEYWORD, "$1{{:}}");
}

export function hiddenInProse(text: string): string {
  return text.replace(LIT_KEYWORD, "$1 :");
}
