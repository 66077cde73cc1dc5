//! One run of the tool: read, then parse, transform and print each piece of the input, then report.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use passlab::ir::{Diagnostic, Location, Severity, verify};
use passlab::pass::Stopwatch;
use passlab::pass::{
    Defaults, Message, Nesting, Passes, Pipeline, PipelineError, Recording, Reproducer, ReproducerScope, RunError,
    Timing, print_checked,
};
use passlab::syntax::{self, ParseOptions, PrintOptions, Printer};
use passlab::{Module, PassManager, Registry, Source, Trace};

use crate::expectations::Expectations;
use crate::messages::{deliver, failure, write_file, write_stdout};
use crate::settings::{Checking, Settings};
use crate::split::{self, Chunks, DEFAULT_MARKER};
use crate::{Host, Stop, decode};

const LARGE_INPUT: usize = 1 << 20;

pub fn run(settings: &Settings, mut registry: Registry, host: &mut dyn Host) -> Result<(), Stop> {
    registry.context.allow_unregistered |= settings.allow_unregistered;
    registry.context.allow_unknown_syntax |= settings.allow_unknown_syntax;
    if let Some(path) = settings.irdl_file.as_deref().filter(|path| !path.is_empty()) {
        load_irdl(&mut registry, read(Some(path), host)?)?;
    }
    // A bad pipeline is reported once, and without waiting for standard input.
    pipeline(settings, Pipeline::any(), &registry)?;
    host.start_threads(!settings.disable_threading);
    let source = read(settings.input.as_deref(), host)?;
    let source = Arc::new(if settings.wraps_fragments { wrapped(&source, settings, &registry) } else { source });
    let annotated = settings.verify_diagnostics.map(|strictness| (source.clone(), strictness));
    let mut session = Session {
        settings,
        registry: Arc::new(registry),
        source,
        host,
        expectations: annotated.as_ref().map(|(source, strictness)| Expectations::new(source, *strictness)),
        output_file: settings.output.as_deref().filter(|&path| path != "-").map(|path| (path, String::new())),
        timing: Timing::default(),
        latest: None,
    };
    let result = session.run_chunks();
    session.finish(result)
}

#[cfg(feature = "full")]
fn load_irdl(registry: &mut Registry, source: Source) -> Result<(), Stop> {
    let loaded = passlab::load_irdl(&mut registry.context, source);
    loaded.map(drop).map_err(|error| Stop::Error(error.to_string().trim_end().into()))
}

#[cfg(not(feature = "full"))]
fn load_irdl(_: &mut Registry, _: Source) -> Result<(), Stop> {
    Err(Stop::Error(format!("{}: error: this build has no irdl dialect", crate::PROGRAM)))
}

pub fn read(path: Option<&str>, host: &mut dyn Host) -> Result<Source, Stop> {
    let (name, bytes) = match path {
        None | Some("-") => ("<stdin>", host.read_stdin()),
        Some(path) => (path, host.read_file(path)),
    };
    let bytes = bytes.map_err(|error| failure(&format!("cannot open input file '{name}'"), &error))?;
    Ok(Source::new(name, decode::decode(name, bytes).map_err(Stop::Error)?))
}

/// The source, with a function around each chunk that is a fragment.
fn wrapped(source: &Source, settings: &Settings, registry: &Registry) -> Source {
    let text = source.text();
    let mut whole = String::new();
    let mut taken = 0;
    for range in split::chunks(text, settings.input_marker.as_deref()).ranges {
        if let Some(function) = passlab::wrap_fragment(&registry.context, &text[range.clone()]) {
            whole += &text[taken..range.start];
            whole += if range.start > 0 && !function.starts_with('\n') { "\n" } else { "" };
            whole += &function;
            taken = range.end;
        }
    }
    Source::new(&source.name(), whole + &text[taken..])
}

/// `--pass-pipeline`, or else `base` followed by the passes given as flags.
pub fn pipeline(settings: &Settings, mut base: Pipeline, registry: &Registry) -> Result<Pipeline, PipelineError> {
    if let Some(text) = &settings.pipeline {
        return Pipeline::parse(text, registry);
    }
    settings
        .passes
        .iter()
        .try_for_each(|(name, options)| base.add_named(name, options, Nesting::Implicit, registry))?;
    Ok(base)
}

impl From<PipelineError> for Stop {
    fn from(error: PipelineError) -> Self {
        Self::Error(error.to_string())
    }
}

struct Session<'a> {
    settings: &'a Settings,
    registry: Arc<Registry>,
    source: Arc<Source>,
    host: &'a mut dyn Host,
    expectations: Option<Expectations<'a>>,
    /// The path, and the text that it gets if all goes well.
    output_file: Option<(&'a str, String)>,
    timing: Timing,
    /// The result of the last piece, which need not be freed if the process is about to end.
    latest: Option<Module>,
}

impl Session<'_> {
    /// A piece that fails does not stop the others.
    fn run_chunks(&mut self) -> Result<(), Stop> {
        let settings = self.settings;
        let Chunks { ranges, near_misses } = split::chunks(self.source.text(), settings.input_marker.as_deref());
        for offset in near_misses {
            let (line, column) = self.source.position(offset);
            let location = Location::file(self.source.name(), line, column);
            self.show(&Diagnostic::new(Severity::Warning, location, "near miss with file split marker"));
        }
        let marker = settings.output_marker.as_deref().unwrap_or(DEFAULT_MARKER);
        let mut result = Ok(());
        for (index, range) in ranges.into_iter().enumerate() {
            if index > 0 && !marker.is_empty() {
                self.write(format!("{marker}\n"))?;
            }
            match self.run_chunk(range) {
                Err(Stop::Reported) => result = Err(Stop::Reported),
                other => other?,
            }
        }
        result
    }

    fn run_chunk(&mut self, range: Range<usize>) -> Result<(), Stop> {
        let settings = self.settings;
        let is_whole_input = range.len() == self.source.text().len();
        let started = Stopwatch::start();
        let parsed = self.parse(range);
        self.timing.add("Parser", started.elapsed());
        let mut module = parsed?;
        #[cfg(feature = "full")]
        if settings.exports {
            let exported = passlab::export::to_llvm_ir(&module, passlab::export::Options::default());
            let ir = exported.map_err(|mut error| {
                error.op = None;
                self.refuse(&[error])
            })?;
            ir.warnings.iter().for_each(|warning| self.report(warning));
            return self.write(ir.text);
        }
        if settings.verify_round_trip {
            self.check_round_trip(&module)?;
        }
        let (manager, verifies) = self.manager(&mut module)?;
        if settings.dump_pipeline {
            let pipeline = manager.pipeline();
            self.host.write_stderr(&format!("Pass Manager with {} passes:\n{pipeline:#}\n\n", pipeline.items().len()));
        }
        if settings.checking != Checking::default() && !self.evaluate(&manager, &module)? {
            return Ok(());
        }
        let trace = manager.run(&mut module).unwrap_or_else(RunError::into_trace);
        self.report_run(&trace)?;
        if !trace.succeeded() {
            return Err(Stop::Reported);
        }
        if let Some(path) = &settings.generate_reproducer {
            let pipeline = Some(trace[trace.root()].activity.spec(Defaults::Shown));
            let reproducer = Reproducer { pipeline, disable_threading: Some(false), verify_each: Some(false) };
            let text = self.print(&reproducer.attached_to(&module), verifies)?;
            write_file(self.host, path, &text)?;
        }
        drop((manager, trace));
        if is_whole_input {
            self.free_large_input(&mut module);
        }
        let started = Stopwatch::start();
        let text = self.print(&module, verifies)?;
        self.write(text)?;
        self.write("\n".into())?;
        self.timing.add("Output", started.elapsed());
        self.latest = Some(module);
        Ok(())
    }

    /// Lets the output take the input's memory.
    fn free_large_input(&mut self, module: &mut Module) {
        let is_needed = Printer::for_module(module, &self.settings.printing.options).reads_source();
        if self.source.text().len() > LARGE_INPUT && !is_needed {
            self.source = Arc::new(Source::new(&self.source.name(), ""));
            module.source = self.source.clone();
        }
    }

    /// Checks or reduces, and tells whether the pipeline is still to run.
    #[cfg(feature = "full")]
    fn evaluate(&mut self, manager: &PassManager, module: &Module) -> Result<bool, Stop> {
        use crate::checking::{check_each, check_log, reduced};
        let checking = &self.settings.checking;
        if checking.reduces || checking.text.is_some() || checking.script.is_some() {
            let case = passlab::eval::reduce::Case { module: module.clone(), manager: manager.clone() };
            let test = reduced(checking, case, self.host)?;
            return self.write(test).map(|()| false);
        }
        let complaints = match &checking.log {
            Some(path) => check_log(checking, path, manager, module, self.host)?,
            None => check_each(checking, manager, module, self.host)?,
        };
        complaints.iter().for_each(|complaint| self.report(complaint));
        let has_changed = complaints.iter().any(|complaint| complaint.severity == Severity::Error);
        if has_changed { Err(Stop::Reported) } else { Ok(checking.log.is_none()) }
    }

    #[cfg(not(feature = "full"))]
    fn evaluate(&mut self, _: &PassManager, _: &Module) -> Result<bool, Stop> {
        Err(Stop::Error(format!("{}: error: this build has no evaluator", crate::PROGRAM)))
    }

    fn parse(&mut self, range: Range<usize>) -> Result<Module, Stop> {
        let options = ParseOptions { no_implicit_module: self.settings.no_implicit_module, chunk: Some(range) };
        let module = syntax::parse_with(&self.registry.context, self.source.clone(), options);
        let module = module.map_err(|errors| self.refuse(&errors))?;
        verify(&self.registry.context, module.op()).map_err(|mut errors| {
            errors.iter_mut().for_each(|error| {
                syntax::attach_current_op(error, module.op(), self.notes_ops(), &self.settings.printing.options)
            });
            self.refuse(&errors)
        })?;
        Ok(module)
    }

    fn check_round_trip(&mut self, module: &Module) -> Result<(), Stop> {
        let print = |module: &Module, generic| {
            let options = PrintOptions { generic, ..PrintOptions::default() };
            Printer::for_module(module, &options).print(module.op())
        };
        let survives = |generic| {
            let options = ParseOptions { no_implicit_module: true, chunk: None };
            let copy =
                syntax::parse_with(&self.registry.context, Source::new("-", print(module, generic)).into(), options);
            copy.is_ok_and(|copy| print(&copy, true) == print(module, true))
        };
        if survives(true) && survives(false) {
            return Ok(());
        }
        Err(self.refuse(&[Diagnostic::error(module.op().location(), "the IR does not survive printing and parsing")]))
    }

    /// The pass manager for a module, and whether it verifies after each pass.
    fn manager(&mut self, module: &mut Module) -> Result<(PassManager, bool), Stop> {
        let settings = self.settings;
        let location = module.op().location();
        let carried = if settings.run_reproducer { Reproducer::take_from(module) } else { Ok(Reproducer::default()) };
        let carried = carried.map_err(|why| self.refuse(&[Diagnostic::error(location, why)]))?;
        let base = match &carried.pipeline {
            Some(text) => Pipeline::parse(text, &self.registry)?,
            None => Pipeline::new(module.op().name()),
        };
        let verifies = carried.verify_each.unwrap_or(!settings.skip_verifier);
        let mut manager = PassManager::with_pipeline(pipeline(settings, base, &self.registry)?, self.registry.clone());
        manager.enable_verifier(verifies).enable_op_notes(self.notes_ops());
        manager.remark_departures(settings.remark_departures);
        manager.enable_threading(!carried.disable_threading.unwrap_or(settings.disable_threading));
        manager.record(Recording { failures_only: !settings.timing && !settings.statistics, ..Recording::default() });
        manager.set_print_options(settings.printing.options.clone());
        if let Some(path) = &settings.crash_reproducer {
            let scope = if settings.local_reproducer { ReproducerScope::Local } else { ReproducerScope::Pipeline };
            manager.enable_crash_reproducer(path, scope);
        }
        let printing = &settings.printing;
        if printing.before != Passes::None || printing.after != Passes::None || printing.after_failure {
            manager.enable_ir_printing(printing.clone());
        }
        if let Some(host) = self.host.duplicate().filter(|_| self.expectations.is_none()) {
            let host = Mutex::new(host);
            let source = self.source.clone();
            let hidden = settings.hidden_severities;
            // A message that cannot be written stays in the trace, and fails again when the run is reported.
            manager.stream_messages(move |message| {
                host.lock().is_ok_and(|mut host| deliver(&mut **host, message, &source, hidden).is_ok())
            });
        }
        Ok((manager, verifies))
    }

    fn print(&mut self, module: &Module, is_verified: bool) -> Result<String, Stop> {
        let options = &self.settings.printing.options;
        if is_verified || self.settings.assume_verified {
            Printer::for_module(module, options).print_whole(module.op()).map_err(|error| self.refuse(&[error]))
        } else {
            Ok(print_checked(&self.registry.context, module, module.op(), options))
        }
    }

    fn finish(mut self, mut result: Result<(), Stop>) -> Result<(), Stop> {
        let settings = self.settings;
        if let (Some(expectations), Ok(()) | Err(Stop::Reported)) = (self.expectations.take(), &result) {
            let complaints = expectations.finish();
            self.host.write_stderr(&complaints);
            result = if complaints.is_empty() { Ok(()) } else { Err(Stop::Reported) };
        }
        if settings.timing {
            let report = if settings.timing_as_json { Timing::to_json } else { Timing::to_text };
            self.host.write_stderr(&report(&self.timing, settings.timing_display));
        }
        if self.host.exits_after_run() {
            std::mem::forget(self.latest.take());
        }
        result?;
        self.output_file.take().map_or(Ok(()), |(path, text)| write_file(self.host, path, &text))
    }
}

/// Reporting.
impl Session<'_> {
    fn report_run(&mut self, trace: &Trace) -> Result<(), Stop> {
        let settings = self.settings;
        for message in trace.messages() {
            match message {
                Message::Diagnostic(diagnostic) => self.report(diagnostic),
                _ => deliver(self.host, message, &self.source, &[])?,
            }
        }
        if settings.statistics {
            self.host.write_stderr(&trace.statistics(settings.counters).to_text(settings.statistics_display));
        }
        if settings.timing {
            self.timing.merge(if settings.timing_per_function { trace.timing_per_function() } else { trace.timing() });
        }
        Ok(())
    }

    fn notes_ops(&self) -> bool {
        !self.settings.skip_op_notes && self.expectations.is_none()
    }

    fn refuse(&mut self, errors: &[Diagnostic]) -> Stop {
        errors.iter().for_each(|error| self.report(error));
        Stop::Reported
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        match &mut self.expectations {
            Some(expectations) => expectations.check(diagnostic),
            None if self.settings.hidden_severities.contains(&diagnostic.severity) => {}
            None => self.show(diagnostic),
        }
    }

    fn show(&mut self, diagnostic: &Diagnostic) {
        self.host.write_stderr(&syntax::render_diagnostic(diagnostic, Some(&self.source)));
    }

    fn write(&mut self, text: String) -> Result<(), Stop> {
        let Some((_, output)) = &mut self.output_file else { return write_stdout(self.host, &text) };
        *output = if output.is_empty() { text } else { std::mem::take(output) + &text };
        Ok(())
    }
}
