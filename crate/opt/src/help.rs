//! The texts of `--help`, `--list-passes` and `--show-dialects`.

use passlab::pass::{OptionInfo, OptionType};
use passlab::{Context, Registry};

use crate::PROGRAM;
use crate::flags::{FLAGS, Flag, Takes};

/// Where descriptions start.
const COLUMN: usize = 50;

pub fn usage(registry: &Registry) -> String {
    let flags: String = FLAGS.iter().map(|flag| row(&spelling(flag), flag.help)).collect();
    format!(
        "Runs MLIR passes on a file, or on standard input.\n\n\
         Usage: {PROGRAM} [FLAGS] [--PASS[='OPTION=VALUE ...']]... [FILE]\n\n\
         Flags, with one dash or two:\n{flags}\n{}",
        passes(registry)
    )
}

pub fn passes(registry: &Registry) -> String {
    let mut text = String::from("Passes:\n");
    for info in registry.passes() {
        text += &row(&format!("--{}", info.argument), &info.description);
        text.extend(info.options.iter().map(option_row));
    }
    text.extend(registry.pipelines().map(|named| row(&format!("--{}", named.name), &named.description)));
    text
}

pub fn dialects(context: &Context) -> String {
    let mut names: Vec<_> = context.dialects().map(|dialect| dialect.name).collect();
    names.sort_unstable();
    format!("Available Dialects: {}\n", names.join(","))
}

pub fn spelling(flag: &Flag) -> String {
    let names: Vec<_> = flag.names().map(|name| format!("{}{name}", if name.len() > 1 { "--" } else { "-" })).collect();
    match flag.takes {
        Takes::Nothing(_) => names.join(", "),
        Takes::Value(shape, _) => format!("{}={shape}", names.join(", ")),
        Takes::Optional(shape, _) => format!("{}[={shape}]", names.join(", ")),
    }
}

fn option_row(option: &OptionInfo) -> String {
    let shape = match &option.ty {
        OptionType::Enum(words) => words.join("|"),
        other => format!("<{}>", other.name()),
    };
    let remark = match &option.default {
        Some(default) if !default.is_empty() => format!(" Default: {default}"),
        _ if option.required => " Required.".into(),
        _ => String::new(),
    };
    let more = if option.list { ",..." } else { "" };
    row(&format!("    {}={shape}{more}", option.name), &format!("{}{remark}", option.description))
}

pub fn row(term: &str, description: &str) -> String {
    let gap = if term.len() < COLUMN { " ".repeat(COLUMN - term.len()) } else { format!("\n  {:COLUMN$}", "") };
    format!("  {term}{gap}{description}\n")
}
