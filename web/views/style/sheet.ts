// Style sheets for shadow roots, each parsed once however many roots adopt it.

const sheets = new Map<string, CSSStyleSheet>();

export function styleSheet(css: string): CSSStyleSheet {
  let sheet = sheets.get(css);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    sheets.set(css, sheet);
  }
  return sheet;
}
