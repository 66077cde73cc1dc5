//! What the command line asks for, and how its arguments are read.

use passlab::Registry;
use passlab::ir::Severity;
use passlab::pass::{Counters, IrPrinting, PassDisplayMode, Passes, TimingDisplayMode, nearest_name};

use crate::PROGRAM;
use crate::expectations::Strictness;
use crate::flags::{FLAGS, Flag, Takes, UNSUPPORTED};

#[derive(Clone, Copy, Default)]
pub enum Request {
    #[default]
    Run,
    Help,
    Passes,
    Dialects,
    Version,
}

#[derive(Default)]
pub struct Settings {
    pub request: Request,
    pub input: Option<String>,
    pub output: Option<String>,
    pub allow_unregistered: bool,
    pub allow_unknown_syntax: bool,
    pub irdl_file: Option<String>,
    pub no_implicit_module: bool,
    pub wraps_fragments: bool,
    pub input_marker: Option<String>,
    pub output_marker: Option<String>,

    /// Whether the output is LLVM IR, and no pass runs.
    #[cfg(feature = "full")]
    pub exports: bool,
    pub pipeline: Option<String>,
    /// The passes given as flags, each with its options.
    pub passes: Vec<(String, String)>,
    pub dump_pipeline: bool,
    pub skip_verifier: bool,
    pub remark_departures: bool,
    pub verify_round_trip: bool,
    pub disable_threading: bool,

    /// Its options serve for the output too.
    pub printing: IrPrinting,
    pub assume_verified: bool,

    pub timing: bool,
    pub timing_display: TimingDisplayMode,
    pub timing_per_function: bool,
    pub timing_as_json: bool,
    pub statistics: bool,
    pub statistics_display: PassDisplayMode,
    pub counters: Counters,

    pub verify_diagnostics: Option<Strictness>,
    pub skip_op_notes: bool,
    pub hidden_severities: &'static [Severity],

    pub crash_reproducer: Option<String>,
    pub local_reproducer: bool,
    pub generate_reproducer: Option<String>,
    pub run_reproducer: bool,

    pub checking: Checking,
}

/// What is asked of the evaluator.
#[derive(Default, PartialEq)]
pub struct Checking {
    pub checks_each: bool,
    pub log: Option<String>,
    pub entry: Option<String>,
    pub arguments: Option<String>,
    pub shows_costs: bool,
    pub cache_bytes: Option<u64>,
    pub reduces: bool,
    pub text: Option<String>,
    pub script: Option<String>,
}

impl Settings {
    /// A flag has one dash or two. Its value follows `=`, or is the next argument if the flag must have one.
    pub fn parse(arguments: &[String], registry: &Registry) -> Result<Self, String> {
        let printing = IrPrinting { after: Passes::None, ..IrPrinting::default() };
        let mut settings = Self { printing, ..Self::default() };
        let mut rest = arguments.iter().map(String::as_str);
        while let Some(argument) = rest.next() {
            match argument.strip_prefix("--").or_else(|| argument.strip_prefix('-')) {
                Some("") if argument == "--" => rest.try_for_each(|path| settings.set_input(path))?,
                None | Some("") => settings.set_input(argument)?,
                Some(flag) => {
                    let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
                    match FLAGS.iter().find(|flag| flag.names().any(|known| known == name)) {
                        Some(flag) => settings.apply(flag, value, &mut rest).map_err(|why| bad_value(name, &why))?,
                        None if registry.contains(name) => {
                            settings.passes.push((name.into(), value.unwrap_or("").into()))
                        }
                        None => return Err(unknown_flag(argument, name, registry)),
                    }
                }
            }
        }
        if settings.pipeline.is_some() && !settings.passes.is_empty() {
            return Err(format!(
                "{PROGRAM}: error: '-pass-pipeline' option can't be used with individual pass options"
            ));
        }
        resolve(&mut settings.printing.before, registry).map_err(|why| bad_value("mlir-print-ir-before", &why))?;
        resolve(&mut settings.printing.after, registry).map_err(|why| bad_value("mlir-print-ir-after", &why))?;
        Ok(settings)
    }

    fn set_input(&mut self, path: &str) -> Result<(), String> {
        match self.input.replace(path.into()) {
            Some(first) => Err(format!(
                "{PROGRAM}: Too many positional arguments specified! Give one input, not '{first}' and '{path}'"
            )),
            None => Ok(()),
        }
    }

    fn apply<'a>(
        &mut self,
        flag: &Flag,
        value: Option<&'a str>,
        rest: &mut dyn Iterator<Item = &'a str>,
    ) -> Result<(), String> {
        match flag.takes {
            Takes::Nothing(set) => {
                set(
                    self,
                    match value.unwrap_or("") {
                        "" | "1" | "true" | "True" | "TRUE" => true,
                        "0" | "false" | "False" | "FALSE" => false,
                        other => return Err(format!("'{other}' is invalid value for boolean argument! Try 0 or 1")),
                    },
                );
                Ok(())
            }
            Takes::Value(_, set) => set(self, value.or_else(|| rest.next()).ok_or("requires a value!")?),
            Takes::Optional(_, set) => set(self, value.unwrap_or("")),
        }
    }
}

fn bad_value(name: &str, why: &str) -> String {
    format!("{PROGRAM}: for the --{name} option: {why}")
}

/// Checks the names of passes, and puts each one's argument in place of an alias.
fn resolve(passes: &mut Passes, registry: &Registry) -> Result<(), String> {
    let Passes::Named(names) = passes else { return Ok(()) };
    for name in names {
        let advice = || registry.advice_on(name).map(|advice| format!(" ({advice})")).unwrap_or_default();
        let info = registry.find(name).ok_or_else(|| format!("Cannot find option named '{name}'!{}", advice()))?;
        *name = info.argument.to_string();
    }
    Ok(())
}

fn unknown_flag(argument: &str, name: &str, registry: &Registry) -> String {
    if UNSUPPORTED.contains(&name) || registry.missing().any(|pass| pass == name) {
        return format!("{PROGRAM}: error: mlir-opt has '--{name}', but passlab does not implement it");
    }
    let known = FLAGS.iter().flat_map(Flag::names).chain(registry.passes().map(|info| &*info.argument));
    let advice = nearest_name(name, known).map(|nearest| format!("\n{PROGRAM}: Did you mean '--{nearest}'?"));
    format!(
        "{PROGRAM}: Unknown command line argument '{argument}'.  Try: '{PROGRAM} --help'{}",
        advice.unwrap_or_default()
    )
}
