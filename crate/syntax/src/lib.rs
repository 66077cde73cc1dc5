//! MLIR's text: lexer, parser, printer and format strings.

mod format;
mod parse;

pub use format::check_format;
pub use parse::{ParseOptions, parse, parse_attr, parse_location, parse_type, parse_with};
