site_name: Tutorial
theme:
  name: mkdocs
  highlightjs: false # It would be fetched from another site.
extra_javascript:
  - path: passlab.js
    type: module
