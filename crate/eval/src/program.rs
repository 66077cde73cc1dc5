//! A module that is ready to run, and what comes of a call.

use passlab_ir::{Diagnostic, Location, Module, Name, Op, OpRef, Severity, Traits};
use passlab_pass::{PassManager, Registry};

use crate::convention::{Call, Signature, is_array};
use crate::machine::{Machine, Site};
use crate::meanings::{self, calls::has_body};
use crate::{Costs, Datum, Limits, Stop};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub limits: Limits,
    /// The size of the cache whose misses are counted.
    pub cache_bytes: Option<u64>,
}

/// What a function gave back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Returned {
    pub results: Vec<Datum>,
    /// For each argument that is a memref, what it holds afterwards.
    pub buffers: Vec<Option<Datum>>,
    /// For each result, the argument whose buffer it is.
    pub(crate) same_as_argument: Vec<Option<usize>>,
    /// Whether the function leaves such results out.
    pub(crate) has_dropped: bool,
}

/// What one op allocated and nothing freed.
#[derive(Clone, Debug)]
pub struct Leak {
    pub site: Option<Site>,
    pub allocations: u64,
    pub bytes: u64,
}

impl Leak {
    pub fn diagnostic(&self) -> Diagnostic {
        let location = self.site.map_or(Location::UNKNOWN, |site| site.location);
        let times = if self.allocations == 1 { String::new() } else { format!(" in {} allocations", self.allocations) };
        Diagnostic::new(Severity::Warning, location, format_args!("{} bytes{times} are never freed", self.bytes))
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    pub result: Result<Returned, Stop>,
    /// What the program printed, up to its end or its stop.
    pub output: String,
    /// How many bytes of it came before the program last flushed its output.
    pub flushed: usize,
    pub costs: Costs,
    /// How often each op ran, for those that did.
    pub op_counts: Vec<(OpRef, u64)>,
    /// None unless the function returned.
    pub leaks: Vec<Leak>,
    pub(crate) steps: u64,
    pub(crate) rounds_freely: bool,
    pub(crate) reads_clock: bool,
}

/// The functions of a valid module. Each call starts afresh, with the globals as they were written.
pub struct Program {
    module: Module,
}

/// tosa runs through its lowering.
const TOSA_LOWERING: &str = "any(func.func(tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg),\
    tosa-to-arith{include-apply-rescale=true},tosa-to-tensor)";

fn without_tosa(module: &Module) -> Module {
    let mut lowered = module.clone();
    if !module.op().walk_deep().any(|op| op.name().starts_with("tosa.")) {
        return lowered;
    }
    let mut registry = Registry::default();
    for register in
        [passlab_core::register, passlab_loops::register, passlab_structured::register, passlab_models::register]
    {
        register(&mut registry);
    }
    let mut manager = PassManager::parse(TOSA_LOWERING, registry).expect("the passes are registered");
    // What cannot be lowered stays, and says so when it is reached.
    let _ = manager.enable_verifier(false).enable_threading(false).run(&mut lowered);
    lowered
}

impl Program {
    pub fn new(module: &Module) -> Self {
        meanings::attach();
        Self { module: without_tosa(module) }
    }

    /// The outermost module that defines functions. One of schedules does not count.
    fn table(&self) -> Op<'_> {
        let top = self.module.op();
        let defines = |table: &Op<'_>| table.has(Traits::SYMBOL_TABLE) && functions_in(*table).next().is_some();
        top.walk_deep().map(Op::contents).find(defines).unwrap_or(top)
    }

    /// The functions that have bodies.
    pub fn functions(&self) -> impl Iterator<Item = Op<'_>> {
        functions_in(self.table())
    }

    pub fn function(&self, name: &str) -> Option<Op<'_>> {
        let name = Name::new(name.trim_start_matches('@'));
        self.functions().find(|function| function.symbol_name() == Some(name))
    }

    /// `main` or `entry`, by convention.
    pub fn main(&self) -> Option<Op<'_>> {
        self.function("main").or_else(|| self.function("entry"))
    }

    pub fn call(&self, name: &str, arguments: &[Datum], options: &Options) -> Outcome {
        let function = self.function(name);
        self.call_as(function, name, &function.map(Signature::of).unwrap_or_default(), arguments, None, options)
    }

    /// As [`Program::call`], but by the type that the function has in `original`, from which passes made this program.
    pub fn call_like(&self, original: &Self, name: &str, arguments: &[Datum], options: &Options) -> Outcome {
        let function = self.function(name);
        let signature = original.function(name).or(function).map(Signature::of).unwrap_or_default();
        // A result may have become an argument, whose shape only a call of the original tells.
        let may_have_moved = signature.results.iter().copied().any(is_array)
            && function.is_some_and(|function| Signature::of(function) != signature);
        let earlier = may_have_moved.then(|| original.call(name, arguments, options).result.ok()).flatten();
        self.call_as(function, name, &signature, arguments, earlier.as_ref(), options)
    }

    /// Calls a function that once had the type `signature`, and then gave `earlier`.
    pub(crate) fn call_as<'a>(
        &'a self,
        function: Option<Op<'a>>,
        name: &str,
        signature: &Signature,
        arguments: &[Datum],
        earlier: Option<&Returned>,
        options: &Options,
    ) -> Outcome {
        let mut machine = Machine::new(&self.module, self.table(), options.limits, options.cache_bytes);
        let mut costs = Costs::default();
        let mut leaks = Vec::new();
        let function =
            function.ok_or_else(|| Stop::unsupported(format_args!("the module defines no function @{name}")));
        let result = function.and_then(|function| {
            let mut call = Call::new(&mut machine, function, signature, arguments, earlier)?;
            machine.memory.start_counting();
            let given = machine.call(function, std::mem::take(&mut call.values));
            costs = machine.memory.costs.clone();
            let (returned, kept) = call.finish(&mut machine, given?)?;
            leaks = by_site(machine.memory.leaks(&kept).collect());
            Ok(returned)
        });
        let op_counts = machine.op_counts();
        costs.ops = op_counts.iter().map(|(_, count)| count).sum();
        Outcome {
            result,
            output: String::from_utf8_lossy(&machine.output).into_owned(),
            flushed: machine.flushed,
            costs,
            op_counts,
            leaks,
            steps: machine.steps(),
            rounds_freely: machine.rounds_freely,
            reads_clock: machine.reads_clock,
        }
    }
}

fn functions_in(table: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    let ops = table.regions().flat_map(|region| region.blocks()).flat_map(|block| block.ops());
    ops.filter(|&op| has_body(op) && !op.name().starts_with("transform."))
}

fn by_site(allocations: Vec<(u64, Option<Site>)>) -> Vec<Leak> {
    let mut leaks = Vec::<Leak>::new();
    let mut places = rustc_hash::FxHashMap::default();
    for (bytes, site) in allocations {
        let place = *places.entry(site.map(|site| site.op)).or_insert(leaks.len());
        if place == leaks.len() {
            leaks.push(Leak { site, allocations: 0, bytes: 0 });
        }
        leaks[place].allocations += 1;
        leaks[place].bytes += bytes;
    }
    leaks
}
