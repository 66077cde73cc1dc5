//! MLIR's text: lexer, parser, printer and format strings.
