//! `passlab-opt` as a library, so that a tool with dialects and passes of its own gets the same command line.

#[cfg(feature = "full")]
mod checking;
mod decode;
mod expectations;
mod flags;
mod help;
mod host;
mod invocation;
pub mod lit;
mod messages;
#[cfg(feature = "full")]
pub mod runner;
mod session;
mod settings;
mod split;
mod system;
#[cfg(feature = "full")]
mod translate;

pub use host::Host;
pub use invocation::Invocation;
use passlab::Registry;
pub use split::{Chunks, DEFAULT_MARKER, chunks};
pub use system::System;
#[cfg(feature = "full")]
pub use translate::translate;

use settings::{Request, Settings};

const PROGRAM: &str = "passlab-opt";

/// Does what `arguments` ask, which do not include the program's name. Gives the exit status: 0 or 1.
pub fn run(arguments: &[String], registry: Registry, host: &mut dyn Host) -> u8 {
    let result = Settings::parse(arguments, &registry).map_err(Stop::Error).and_then(|settings| {
        let text = match settings.request {
            Request::Run => return session::run(&settings, registry, host),
            Request::Help => help::usage(&registry),
            Request::Passes => help::passes(&registry),
            Request::Dialects => help::dialects(&registry.context),
            Request::Version => format!("{PROGRAM} {}\n", env!("CARGO_PKG_VERSION")),
        };
        messages::write_stdout(host, &text)
    });
    result.map_or_else(|stop| stop.status(host), |()| 0)
}

/// Why the tool ends early.
enum Stop {
    Error(String),
    /// It has failed, and has said why.
    Reported,
    /// Nobody reads the output any more.
    ClosedPipe,
}

impl Stop {
    /// Says why, unless that has been said, and gives the exit status.
    fn status(self, host: &mut dyn Host) -> u8 {
        if let Self::Error(message) = &self {
            host.write_stderr(&format!("{message}\n"));
        }
        u8::from(!matches!(self, Self::ClosedPipe))
    }
}
