//! Handing what a run reports to the host.

use std::io::{self, ErrorKind};

use passlab::Source;
use passlab::ir::Severity;
use passlab::pass::Message;
use passlab::syntax::render_diagnostic;

use crate::{Host, Stop};

/// Writes a message where it belongs, unless it is a diagnostic of a hidden severity.
pub fn deliver(host: &mut dyn Host, message: &Message, source: &Source, hidden: &[Severity]) -> Result<(), Stop> {
    match message {
        Message::Diagnostic(diagnostic) if hidden.contains(&diagnostic.severity) => {}
        Message::Diagnostic(diagnostic) => host.write_stderr(&render_diagnostic(diagnostic, Some(source))),
        Message::Log(text) => host.write_stderr(text),
        Message::Output(text) => write_stdout(host, text)?,
        Message::File { path, text } => {
            if let Some((directory, _)) = path.rsplit_once('/').filter(|(directory, _)| !directory.is_empty()) {
                let created = host.create_directory(directory);
                created.map_err(|error| failure(&format!("cannot create directory '{directory}'"), &error))?;
            }
            write_file(host, path, text)?;
        }
    }
    Ok(())
}

pub fn write_stdout(host: &mut dyn Host, text: &str) -> Result<(), Stop> {
    host.write_stdout(text).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Stop::ClosedPipe,
        _ => failure("cannot write to standard output", &error),
    })
}

/// The path `-` stands for standard output.
pub fn write_file(host: &mut dyn Host, path: &str, text: &str) -> Result<(), Stop> {
    if path == "-" {
        return write_stdout(host, text);
    }
    host.write_file(path, text).map_err(|error| failure(&format!("cannot open output file '{path}'"), &error))
}

/// The system's reason, without its error number.
pub fn failure(what: &str, error: &io::Error) -> Stop {
    let reason = error.to_string();
    Stop::Error(format!("{what}: {}", reason.split(" (os error").next().unwrap_or_default()))
}
