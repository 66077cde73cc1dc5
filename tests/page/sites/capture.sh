#!/usr/bin/env bash
# Builds one small site with each generator, and saves the HTML of its code blocks in captured/.
#
#   capture.sh FOLDER [GENERATOR...]
#
# It builds in FOLDER. It needs `sphinx-build`, `mkdocs` with mkdocs-material, `hugo` and npm.
# The files in captured/ are from Sphinx 9.0, Material for MkDocs 9.8, Hugo 0.111 and Docusaurus 3.
set -euo pipefail
captured=$(cd "$(dirname "$0")" && pwd)/captured
mkdir -p "$1"
cd "$1"
shift

ir='func.func @same(%x: vector<4xi32>) -> vector<4xi32> {
  %y = arith.andi %x, %x : vector<4xi32>

  return %y : vector<4xi32>
}'

# A block of IR for each argument, which follows its language. Then two blocks that are not IR.
markdown() {
  printf '# Folding\n\nBEGIN\n\n'
  for options in "$@"; do printf '```mlir%s\n%s\n```\n\n' "$options" "$ir"; done
  printf '```python\nprint("not IR")\n```\n\n```\nmodule load llvm\n```\n\nEND\n'
}

save() {
  perl -0777 -ne 'print "$1\n" if m{<p>BEGIN</p>\s*(.*?)\s*<p>END</p>}s' "$1" >"$captured/$2.html"
}

sphinx_site() {
  {
    printf 'Folding\n=======\n\nBEGIN\n\n'
    for option in "" ":linenos:"; do printf '.. code-block:: mlir\n   %s\n\n%s\n\n' "$option" "$(sed 's/^/   /' <<<"$ir")"; done
    printf '.. code-block:: text\n\n   module {}\n\nEND\n'
  } >index.rst
  for style in inline table; do
    printf 'suppress_warnings = ["misc.highlighting_failure"]\nhtml_codeblock_linenos_style = "%s"\n' $style >conf.py
    sphinx-build --quiet --fresh-env . $style
    save $style/index.html sphinx-$style
  done
}

material_site() {
  mkdir -p docs
  markdown "" ' linenums="1"' ' title="same.mlir" hl_lines="2"' >docs/index.md
  for variant in "plain {}" "classes {pygments_lang_class: true, line_spans: __span, anchor_linenums: true}" \
    "inline {linenums_style: pymdownx-inline}"; do
    cat >mkdocs.yml <<YAML
site_name: Tutorial
theme: {name: material, font: false, features: [content.code.copy]}
markdown_extensions: [pymdownx.superfences, pymdownx.highlight: ${variant#* }]
YAML
    mkdocs build --quiet
    save site/index.html "material-${variant%% *}"
  done
}

hugo_site() {
  mkdir -p content layouts
  { printf -- '---\ntitle: Folding\n---\n' && markdown "" " {linenos=table}" " {linenos=inline}"; } >content/_index.md
  echo '<!doctype html><title>Tutorial</title>{{ .Content }}' >layouts/index.html
  for variant in "styles true" "classes false"; do
    printf '[markup.highlight]\nguessSyntax = true\nnoClasses = %s\n' "${variant#* }" >config.toml
    hugo --quiet
    save public/index.html "hugo-${variant%% *}"
  done
}

docusaurus_site() {
  mkdir -p docs
  markdown "" ' showLineNumbers title="same.mlir"' >docs/index.md
  if [ ! -d node_modules ]; then
    echo '{"private": true}' >package.json
    npm install @docusaurus/core@3 @docusaurus/preset-classic@3 react react-dom
  fi
  cat >docusaurus.config.js <<JS
export default {
  title: "Tutorial", url: "https://example.org", baseUrl: "/",
  presets: [["classic", { docs: { routeBasePath: "/" }, blog: false }]],
};
JS
  npx docusaurus build --no-minify
  save build/index.html docusaurus
}

[ $# -gt 0 ] || set -- sphinx material hugo docusaurus
for generator in "$@"; do
  mkdir -p "$generator"
  (cd "$generator" && "${generator}_site")
done
