//! MLIR's text: lexer, parser, printer and format strings.

mod format;
mod parse;
mod pieces;
mod print;
mod report;

pub use format::check_format;
pub use parse::{
    Fragment, ParseOptions, Reading, Splice, Template, parse, parse_attr, parse_fragment, parse_location,
    parse_template, parse_type, parse_with,
};
pub use print::{Listing, PrintOptions, Printer, ValueNames, has_custom_form};
pub use report::{attach_current_op, render_diagnostic};
