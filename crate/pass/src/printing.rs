//! IR dumps around passes, as one log or as a tree of files.

use std::sync::{Arc, Mutex};

use passlab_ir::{Context, Module, Op, OpRef, verify};
use passlab_syntax::{PrintOptions, Printer};
use rustc_hash::FxHashMap;

use crate::run::lock;
use crate::{Event, Instrumentation, Message, PassInstance, PassManager, Target, Threading};

/// File systems allow 255 bytes in a name.
const LONGEST_NAME: usize = 200;

/// Which passes something applies to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Passes {
    #[default]
    None,
    All,
    /// Those with these arguments.
    Named(Vec<String>),
}

impl Passes {
    fn contains(&self, pass: &PassInstance) -> bool {
        match self {
            Self::None => false,
            Self::All => true,
            Self::Named(arguments) => arguments.iter().any(|argument| *argument == pass.info().argument),
        }
    }
}

/// When and how the IR is dumped. By default, that is after every pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IrPrinting {
    pub before: Passes,
    pub after: Passes,
    /// Dump the whole module, and not only the op that the pass runs on.
    pub module_scope: bool,
    /// After a pass, dump only if it changed the IR or failed.
    pub after_change: bool,
    /// After a pass, dump only if it failed.
    pub after_failure: bool,
    pub options: PrintOptions,
    /// Give each dump as a [`Message::File`] under this directory, in a tree that mirrors the IR.
    pub tree_dir: Option<String>,
}

impl Default for IrPrinting {
    fn default() -> Self {
        Self {
            before: Passes::None,
            after: Passes::All,
            module_scope: false,
            after_change: false,
            after_failure: false,
            options: PrintOptions::default(),
            tree_dir: None,
        }
    }
}

impl PassManager {
    /// Adds IR dumps to the trace's messages.
    pub fn enable_ir_printing(&mut self, printing: IrPrinting) -> &mut Self {
        self.add_instrumentation(Arc::new(IrPrinter { printing, counters: Mutex::default() }))
    }
}

/// Prints an op of `module` that may be invalid. If it is, it comes in the generic form.
pub fn print_checked(context: &Context, module: &Module, op: Op<'_>, options: &PrintOptions) -> String {
    let generic = options.generic || verify(context, op).is_err();
    Printer::for_module(module, &PrintOptions { generic, ..options.clone() }).print(op)
}

struct IrPrinter {
    printing: IrPrinting,
    /// The number of the latest dump of each op. That of an op changes only while nothing runs inside it.
    counters: Mutex<FxHashMap<OpRef, usize>>,
}

impl Instrumentation for IrPrinter {
    fn threading(&self) -> Threading {
        if self.printing.module_scope { Threading::CallingThread } else { Threading::AnyThread }
    }

    fn before_pipeline(&self, event: &mut Event) {
        if event.parent().is_none() {
            lock(&self.counters).clear();
        }
    }

    fn before_pass(&self, event: &mut Event) {
        self.dump(event, &self.printing.before, "Before", "");
    }

    fn after_pass(&self, event: &mut Event) {
        if !self.printing.after_failure && (event.has_changed() || !self.printing.after_change) {
            self.dump(event, &self.printing.after, "After", "");
        }
    }

    fn after_pass_failed(&self, event: &mut Event) {
        let passes = if self.printing.after_failure { &Passes::All } else { &self.printing.after };
        self.dump(event, passes, "After", " Failed");
    }
}

impl IrPrinter {
    fn dump(&self, event: &mut Event, passes: &Passes, moment: &str, outcome: &str) {
        let Some(pass) = event.activity().as_pass().filter(|pass| passes.contains(pass)) else { return };
        let mut options = self.printing.options.clone();
        let (module, scope) = if self.printing.module_scope {
            (event.module(), format!(" ({})", Target::of(event.op())))
        } else {
            options.local_scope |= event.ancestors().next().is_some();
            (event.snapshot(), String::new())
        };
        let ir = print_checked(event.frame.run.manager.context(), &module, module.op(), &options);
        let name = pass.name();
        let argument = &pass.info().argument;
        let text = format!("// -----// IR Dump {moment} {name}{outcome} ({argument}){scope} //----- //\n{ir}\n\n");
        event.write(match &self.printing.tree_dir {
            Some(directory) => Message::File { path: self.path(directory, event, argument), text },
            None => Message::Log(text),
        });
    }

    /// A directory for each op from the top down, and a file name that opens with the counter of each.
    fn path(&self, directory: &str, event: &Event, argument: &str) -> String {
        let mut ops: Vec<_> = std::iter::once(event.op()).chain(event.ancestors()).collect();
        ops.reverse();
        let mut counters = lock(&self.counters);
        counters.entry(event.op().reference()).and_modify(|count| *count += 1).or_insert(0);
        let mut path = directory.trim_end_matches('/').to_owned();
        let mut file = String::new();
        for op in ops {
            let symbol = op.symbol_name().map_or("no-symbol-name", |name| name.as_str());
            path += &format!("/{}", file_name(&format!("{}_{symbol}", op.name().replace('.', "_"))));
            file += &format!("{}_", counters.entry(op.reference()).or_insert(0));
        }
        format!("{path}/{}.mlir", file_name(&(file + argument)))
    }
}

/// `text` as one part of a path on any system. It has a `_` in it, so it is never `..`.
fn file_name(text: &str) -> String {
    let mut name = text.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    if name.len() > LONGEST_NAME {
        let checksum = name.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(16_777_619) ^ u32::from(byte));
        let end = (0..=LONGEST_NAME).rfind(|&end| name.is_char_boundary(end)).unwrap_or(0);
        name.replace_range(end.., &format!("_{checksum:08x}"));
    }
    name
}
