//! The command-line tools for Node, which supplies the streams and files.

use std::io::{self, ErrorKind};

use passlab_opt::runner;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const SYSTEM: &str = r#"
export interface System {
  readStdin(): Uint8Array;
  readFile(path: string): Uint8Array;
  writeStdout(text: string): void;
  writeStderr(text: string): void;
  writeFile(path: string, text: string): void;
  createDirectory(path: string): void;
}
"#;

#[wasm_bindgen]
extern "C" {
    /// The object that web/lib/node/system.ts exports.
    #[wasm_bindgen(typescript_type = "System")]
    pub type System;

    #[wasm_bindgen(method, catch, js_name = readStdin)]
    fn js_read_stdin(this: &System) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = readFile)]
    fn js_read_file(this: &System, path: &str) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = writeStdout)]
    fn js_write_stdout(this: &System, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = writeStderr)]
    fn js_write_stderr(this: &System, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = writeFile)]
    fn js_write_file(this: &System, path: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = createDirectory)]
    fn js_create_directory(this: &System, path: &str) -> Result<(), JsValue>;
}

impl passlab_opt::Host for System {
    fn read_stdin(&mut self) -> io::Result<Vec<u8>> {
        self.js_read_stdin().map_err(io_error)
    }

    fn read_file(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self.js_read_file(path).map_err(io_error)
    }

    fn write_stdout(&mut self, text: &str) -> io::Result<()> {
        self.js_write_stdout(text).map_err(io_error)
    }

    fn write_stderr(&mut self, text: &str) {
        // There is nowhere left to report that standard error is closed.
        let _ = self.js_write_stderr(text);
    }

    fn write_file(&mut self, path: &str, text: &str) -> io::Result<()> {
        self.js_write_file(path, text).map_err(io_error)
    }

    fn create_directory(&mut self, path: &str) -> io::Result<()> {
        self.js_create_directory(path).map_err(io_error)
    }
}

/// Node words an error as `ENOENT: no such file or directory, open 'x'`. The tool names the file itself.
fn io_error(error: JsValue) -> io::Error {
    let message = String::from(error.unchecked_into::<js_sys::Error>().message());
    let (code, rest) = message.split_once(": ").unwrap_or(("", &message));
    let mut reason = rest.split(", ").next().unwrap_or(rest).to_owned();
    if let Some(first) = reason.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    io::Error::new(if code == "EPIPE" { ErrorKind::BrokenPipe } else { ErrorKind::Other }, reason)
}

/// Returns the exit status.
#[wasm_bindgen(js_name = runOpt)]
pub fn run_opt(arguments: Vec<String>, mut system: System) -> u8 {
    passlab_opt::run(&arguments, passlab::registry(), &mut system)
}

/// Returns the exit status.
#[wasm_bindgen(js_name = runTranslate)]
pub fn run_translate(arguments: Vec<String>, mut system: System) -> u8 {
    passlab_opt::translate(&arguments, passlab::registry(), &mut system)
}

/// `passlab-runner`. Returns the exit status.
#[wasm_bindgen(js_name = runRunner)]
pub fn run_runner(arguments: Vec<String>, mut system: System) -> u8 {
    runner::run(&arguments, passlab::registry(), runner::LIMITS, &mut system)
}
