//! `passlab-runner`: runs one function of a module, with mlir-runner's flags.

use std::sync::Arc;

use passlab::eval::{Costs, Datum, Limits, Options, Program, Signature, StopKind};
use passlab::ir::Type;
use passlab::syntax::render_diagnostic;
use passlab::{Registry, Source};

use crate::messages::write_stdout;
use crate::{Host, Stop, session};

const PROGRAM: &str = "passlab-runner";

/// Its limits unless flags say otherwise. The depth suits a small stack.
pub const LIMITS: Limits = Limits { steps: 5_000_000_000, memory: 1 << 30, depth: 1_000, output: 256 << 20 };

/// The libraries whose functions are built in.
const LIBRARIES: [&str; 5] = ["mlir_runner_utils", "mlir_c_runner_utils", "mlir_float16_utils", "libm.", "libc."];

const USAGE: &str = "Runs a function of an MLIR file, or of standard input, at any level.

Usage: passlab-runner [FLAGS] [FILE]

Flags, with one dash or two:
  -e NAME                     The function to run; main by default
  --entry-point-result=TYPE   What it returns: f32, i32, i64 or void; by default, whatever it does
  --arguments=VALUES          Its arguments, such as '1, 2.5, [[1, 2], [3, 4]]'
  --shared-libs=PATHS         Accepted for the runner's utilities, which are built in
  -O0, -O1, -O2, -O3          Accepted, and without effect on what is printed
  --costs                     Report the ops, loads, stores, memory and cache misses of the run
  --cache-size=BYTES          The size of the cache that --costs simulates; 32768 by default
  --max-steps=N               Stop after so many steps
  --max-memory=BYTES          Stop when more is allocated at once
  --report-leaks              Warn of memory that is never freed; on unless =false
";

struct Request<'a> {
    input: Option<&'a str>,
    entry: &'a str,
    result: Option<&'a str>,
    arguments: Vec<Datum>,
    limits: Limits,
    cache_bytes: u64,
    shows_costs: bool,
    reports_leaks: bool,
    answer: Option<String>,
}

fn refusal(why: impl std::fmt::Display) -> Stop {
    Stop::Error(format!("{PROGRAM}: error: {why}"))
}

impl<'a> Request<'a> {
    fn parse(arguments: &'a [String], limits: Limits) -> Result<Self, String> {
        let mut request = Self {
            input: None,
            entry: "main",
            result: None,
            arguments: Vec::new(),
            limits,
            cache_bytes: 32 << 10,
            shows_costs: false,
            reports_leaks: true,
            answer: None,
        };
        let mut rest = arguments.iter().map(String::as_str);
        while let Some(argument) = rest.next() {
            let Some(flag) =
                argument.strip_prefix("--").or_else(|| argument.strip_prefix('-')).filter(|it| !it.is_empty())
            else {
                request
                    .input
                    .replace(argument)
                    .map_or(Ok(()), |first| Err(format!("give one input, not '{first}' and '{argument}'")))?;
                continue;
            };
            let (name, given) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let mut value = || given.or_else(|| rest.next()).ok_or_else(|| format!("--{name} requires a value"));
            let number = |text: &str| text.parse::<u64>().map_err(|_| format!("--{name} takes a number, not '{text}'"));
            let is_on = || given.map_or(Ok(true), str::parse).map_err(|_| format!("--{name} takes true or false"));
            match name {
                "e" => request.entry = value()?,
                "entry-point-result" => request.result = Some(value()?),
                "arguments" => request.arguments = Datum::parse_all(value()?)?,
                "shared-libs" => value()?.split(',').try_for_each(require_built_in)?,
                "O0" | "O1" | "O2" | "O3" => {}
                "costs" => request.shows_costs = is_on()?,
                "report-leaks" => request.reports_leaks = is_on()?,
                "cache-size" => request.cache_bytes = number(value()?)?,
                "max-steps" => request.limits.steps = number(value()?)?,
                "max-memory" => request.limits.memory = number(value()?)?,
                "help" | "h" => request.answer = Some(USAGE.into()),
                "version" => request.answer = Some(format!("{PROGRAM} {}\n", env!("CARGO_PKG_VERSION"))),
                _ => return Err(format!("there is no flag '{argument}'; try '{PROGRAM} --help'")),
            }
        }
        Ok(request)
    }
}

fn require_built_in(path: &str) -> Result<(), String> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    match LIBRARIES.iter().any(|known| name.contains(known)) {
        true => Ok(()),
        false => Err(format!("passlab loads no library, and '{name}' is not among those that it has built in")),
    }
}

/// Does what `arguments` ask, which do not include the program's name. Gives the exit status.
pub fn run(arguments: &[String], registry: Registry, limits: Limits, host: &mut dyn Host) -> u8 {
    let status = Request::parse(arguments, limits).map_err(refusal).and_then(|request| match &request.answer {
        Some(text) => write_stdout(host, text).map(|()| 0),
        None => run_program(&request, &registry, host),
    });
    status.unwrap_or_else(|stop| stop.status(host))
}

fn run_program(request: &Request<'_>, registry: &Registry, host: &mut dyn Host) -> Result<u8, Stop> {
    let source: Arc<Source> = session::read(request.input, host)?.into();
    let module = passlab::parse_source(&registry.context, source.clone());
    let program = Program::new(&module.map_err(|error| Stop::Error(error.to_string().trim_end().into()))?);
    let function = program
        .function(request.entry)
        .ok_or_else(|| refusal(format_args!("entry point not found: @{}", request.entry)))?;
    let results = Signature::of(function).results;
    require_result(request.result, &results)?;
    let options = Options { limits: request.limits, cache_bytes: request.shows_costs.then_some(request.cache_bytes) };
    let outcome = program.call(request.entry, &request.arguments, &options);
    let returned = outcome.result.iter().flat_map(|returned| &returned.results).zip(results);
    let lines = returned.filter(|_| request.result != Some("void")).map(|(result, ty)| result_line(result, ty));
    let lines = lines.collect::<Result<String, _>>();
    // mlir-runner flushes its result ahead of the program's buffered text, and tests check for that order.
    let split = outcome.output.split_at_checked(outcome.flushed).filter(|_| !host.stdout_is_terminal());
    let (before, after) = split.unwrap_or((&outcome.output, ""));
    write_stdout(host, &[before, lines.as_deref().unwrap_or_default(), after].concat())?;
    lines?;
    if request.shows_costs {
        host.write_stderr(&costs_report(&outcome.costs));
    }
    match outcome.result {
        Ok(_) => {
            for leak in outcome.leaks.iter().filter(|_| request.reports_leaks) {
                host.write_stderr(&render_diagnostic(&leak.diagnostic(), Some(&source)));
            }
            Ok(0)
        }
        Err(stop) => match stop.kind {
            StopKind::Exited(status) => Ok(status as u8),
            _ => Err(Stop::Error(render_diagnostic(&stop.diagnostic(), Some(&source)).trim_end().into())),
        },
    }
}

fn require_result(wanted: Option<&str>, results: &[Type]) -> Result<(), Stop> {
    match (wanted, results) {
        (None | Some("void"), _) => Ok(()),
        (Some(name @ ("f32" | "i32" | "i64")), [only]) if only.to_string() == name => Ok(()),
        (Some(name @ ("f32" | "i32" | "i64")), _) => {
            Err(refusal(format_args!("only single {name} function result supported")))
        }
        (Some(name), _) => Err(refusal(format_args!("unsupported function type '{name}'"))),
    }
}

/// An `f32` is written as C's `%e` writes it.
fn result_line(result: &Datum, ty: Type) -> Result<String, Stop> {
    Ok(match *result {
        Datum::Poison => return Err(refusal("the result is poison, or was never set")),
        Datum::Float(number) if ty == Type::F32 => passlab::eval::scientific(number) + "\n",
        _ => format!("{result}\n"),
    })
}

pub(crate) fn costs_report(costs: &Costs) -> String {
    let Costs { ops, loads, stores, bytes_allocated, bytes_copied, peak_bytes, cache_misses, .. } = costs;
    format!(
        "{ops} ops, {loads} loads, {stores} stores, {bytes_allocated} bytes allocated, {bytes_copied} copied, \
         {peak_bytes} at the peak, {cache_misses} cache misses\n"
    )
}
