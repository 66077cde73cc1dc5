//! `passlab-translate`: the tool that reads IR as `passlab-opt` does, and writes LLVM IR.

use passlab::Registry;

use crate::flags::{FLAGS, Takes};
use crate::settings::{Request, Settings};
use crate::{Host, Stop, help, messages, session};

const PROGRAM: &str = "passlab-translate";
const TO_LLVM_IR: &str = "mlir-to-llvmir";
/// The flags of `passlab-opt` that mlir-translate has too.
const SHARED: [&str; 9] = [
    "o",
    "allow-unregistered-dialect",
    "no-implicit-module",
    "split-input-file",
    "output-split-marker",
    "verify-diagnostics",
    "mlir-print-op-on-diagnostic",
    "mlir-disable-threading",
    "version",
];

/// Like [`run`](crate::run), with the flags of mlir-translate.
pub fn translate(arguments: &[String], registry: Registry, host: &mut dyn Host) -> u8 {
    let result = settings(arguments, &registry).map_err(Stop::Error).and_then(|settings| match settings.request {
        Request::Run => session::run(&settings, registry, host),
        Request::Version => messages::write_stdout(host, &format!("{PROGRAM} {}\n", env!("CARGO_PKG_VERSION"))),
        _ => messages::write_stdout(host, &usage()),
    });
    result.map_or_else(|stop| stop.status(host), |()| 0)
}

fn settings(arguments: &[String], registry: &Registry) -> Result<Settings, String> {
    let mut shared = Vec::new();
    let mut has_translation = false;
    let mut rest = arguments.iter();
    while let Some(argument) = rest.next() {
        let flag = argument.strip_prefix("--").or(argument.strip_prefix('-')).filter(|flag| !flag.is_empty());
        let name = flag.and_then(|flag| flag.split('=').next());
        let known = FLAGS.iter().find(|known| known.names().any(|it| Some(it) == name));
        match name {
            Some(TO_LLVM_IR) => {
                has_translation = true;
                continue;
            }
            Some(name) if !SHARED.contains(&name) && !["help", "h"].contains(&name) => {
                return Err(format!("{PROGRAM}: Unknown command line argument '{argument}'.  Try: '{PROGRAM} --help'"));
            }
            _ => shared.push(argument.clone()),
        }
        if argument == "--" {
            shared.extend(rest.by_ref().cloned());
        } else if name == flag && known.is_some_and(|known| matches!(known.takes, Takes::Value(..))) {
            shared.extend(rest.next().cloned());
        }
    }
    let settings = Settings::parse(&shared, registry).map_err(|why| why.replacen(crate::PROGRAM, PROGRAM, 1))?;
    if !has_translation && matches!(settings.request, Request::Run) {
        return Err(format!("{PROGRAM}: error: no translation is named; passlab has --{TO_LLVM_IR}"));
    }
    Ok(Settings { exports: true, ..settings })
}

fn usage() -> String {
    let shared = FLAGS.iter().filter(|flag| flag.names().any(|name| SHARED.contains(&name)));
    let flags: String = shared.map(|flag| help::row(&help::spelling(flag), flag.help)).collect();
    format!(
        "Writes a module of the llvm dialect as LLVM IR.\n\n\
         Usage: {PROGRAM} --{TO_LLVM_IR} [FLAGS] [FILE]\n\n\
         Flags, with one dash or two:\n{flags}"
    )
}
