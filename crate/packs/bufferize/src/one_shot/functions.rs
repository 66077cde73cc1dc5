//! What callers know of the functions of a module, and the order in which that is found out.

use passlab_core::func::{Call, Func, Return};
use passlab_core::function::{attributes_at, signature_of};
use passlab_ir::interfaces::ARGUMENT_ATTRIBUTES;
use passlab_ir::{Attr, EffectKind, Name, Op, OpId, Region, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Decisions, Facts, dynamic_layout, identity_layout};
use super::{LayoutChoice, MemorySpaces, Options};

pub const ACCESS: &str = "bufferization.access";
pub const WRITABLE: &str = "bufferization.writable";
pub const BUFFER_LAYOUT: &str = "bufferization.buffer_layout";

/// What a function does with one tensor argument.
#[derive(Clone, Default)]
pub struct ArgumentUse {
    pub is_read: bool,
    pub is_written: bool,
    /// The results that may share its buffer.
    pub aliases: Vec<usize>,
}

#[derive(Default)]
pub struct Summary {
    pub arguments: Vec<ArgumentUse>,
    /// For each result, the argument that it always is.
    pub equivalents: Vec<Option<usize>>,
    /// For each result, whether it may be a buffer that nobody may write to, such as a constant's.
    pub read_only: Vec<bool>,
}

#[derive(Default)]
pub struct Functions {
    /// A function that is in a cycle of calls, or calls one that is, has none.
    pub summaries: FxHashMap<Name, Summary>,
    /// The types that each function takes and gives once it is bufferized.
    pub signatures: FxHashMap<Name, Type>,
    /// The globals that some op of the module stores to by name.
    pub written_symbols: FxHashSet<Name>,
}

impl Functions {
    /// What is known before any function is analyzed.
    pub fn of(module: Op<'_>) -> Self {
        let writers =
            module.walk_deep().filter(|op| op.def().effects.iter().any(|effect| effect.kind == EffectKind::Write));
        let named = writers.flat_map(Op::properties).filter_map(|(_, value)| value.as_flat_symbol_ref());
        Self { written_symbols: named.collect(), ..Self::default() }
    }

    pub fn summary_for(&self, call: Op<'_>) -> Option<&Summary> {
        self.summaries.get(&call.cast::<Call>()?.callee())
    }

    pub fn signature_for(&self, call: Op<'_>) -> Option<(&'static [Type], &'static [Type])> {
        self.signatures.get(&call.cast::<Call>()?.callee())?.signature()
    }

    pub fn argument_attribute(function: Op<'_>, index: usize, name: &str) -> Option<Attr> {
        let entries = attributes_at(function, ARGUMENT_ATTRIBUTES, index);
        entries.iter().find(|entry| entry.name.as_str() == name).map(|entry| entry.value)
    }

    /// Whether the function may write to this argument.
    pub fn may_write(function: Op<'_>, index: usize) -> bool {
        Self::argument_attribute(function, index, WRITABLE).and_then(Attr::as_bool).unwrap_or(true)
    }

    /// The type of an argument, or with no `index` of a result, once the function is bufferized.
    pub fn boundary_type(function: Op<'_>, index: Option<usize>, ty: Type, options: &Options) -> Type {
        if !ty.is_tensor() {
            return ty;
        }
        let space = ty.encoding().filter(|_| options.memory_spaces == MemorySpaces::FromEncoding);
        let layout = index.and_then(|index| Self::argument_attribute(function, index, BUFFER_LAYOUT));
        match (layout.zip(ty.shape()), options.boundary_layout) {
            (Some((layout, shape)), _) => Type::memref(shape, ty.element_or_self(), Some(layout), space),
            (None, LayoutChoice::Identity) => identity_layout(ty, space),
            (None, _) => dynamic_layout(ty, space),
        }
    }

    pub fn boundary_signature(function: Op<'_>, options: &Options) -> Type {
        let (inputs, results) = signature_of(function);
        let input = |(index, &ty)| Self::boundary_type(function, Some(index), ty, options);
        let results: Vec<_> = results.iter().map(|&ty| Self::boundary_type(function, None, ty, options)).collect();
        Type::function(&inputs.iter().enumerate().map(input).collect::<Vec<_>>(), &results)
    }
}

pub fn returns_of(function: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    function.region(0).blocks().filter_map(|block| block.last_op()).filter(|op| op.is(&Return))
}

/// The first argument of the function that is known to be the value's buffer.
pub fn equivalent_argument(function: Op<'_>, value: Value<'_>, decisions: &Decisions) -> Option<usize> {
    let mut arguments = function.region(0).entry().filter(|_| value.ty().is_tensor())?.arguments();
    arguments.position(|argument| decisions.are_equivalent(argument.id(), value.id()))
}

pub fn summarize(function: Op<'_>, facts: &Facts<'_>, decisions: &Decisions) -> Summary {
    let (inputs, results) = signature_of(function);
    let entry = function.region(0).entry();
    let returned = |result: usize| returns_of(function).map(move |op| op.operand(result));
    let members = |value: Value<'_>| decisions.aliases.members(value.id()).map(|member| function.body().value(member));
    let tensor_results = || (0..results.len()).filter(|&result| results[result].is_tensor());

    let argument_use = |index: usize| {
        let argument = entry.map(|entry| entry.argument(index));
        let declared = Functions::argument_attribute(function, index, ACCESS).and_then(Attr::as_string);
        let (is_read, is_written) = match (declared, argument) {
            (Some(access), _) => (access.contains("read"), access.contains("write")),
            (None, None) => (true, true),
            (None, Some(argument)) => {
                let mut uses = members(argument).flat_map(Value::uses);
                (facts.is_read(argument), uses.any(|used| facts.is_in_place(used) && facts.writes(used)))
            }
        };
        let may_return = |&result: &usize| {
            argument.is_none_or(|own| returned(result).any(|it| decisions.aliases.are_together(it.id(), own.id())))
        };
        ArgumentUse { is_read, is_written, aliases: tensor_results().filter(may_return).collect() }
    };
    let equivalent = |result: usize| {
        let mut arguments = returned(result).map(|value| equivalent_argument(function, value, decisions));
        let first = arguments.next()??;
        arguments.all(|other| other == Some(first)).then_some(first)
    };
    let is_read_only = |result: usize| {
        let is_protected = |value: Value<'_>| value.defining_op().is_some() && !facts.is_writable(value);
        results[result].is_tensor() && returned(result).flat_map(members).any(is_protected)
    };
    let argument =
        |(index, ty): (usize, &Type)| if ty.is_tensor() { argument_use(index) } else { ArgumentUse::default() };
    Summary {
        arguments: inputs.iter().enumerate().map(argument).collect(),
        equivalents: (0..results.len()).map(equivalent).collect(),
        read_only: (0..results.len()).map(is_read_only).collect(),
    }
}

/// The functions of a module, callees first.
pub struct CallOrder {
    pub functions: Vec<OpId>,
    /// How many come before the first that is in a cycle of calls with tensors, or leads to one.
    pub acyclic: usize,
    /// The functions that some call names.
    pub called: FxHashSet<Name>,
}

impl CallOrder {
    pub fn of(module: Op<'_>) -> Self {
        let functions: Vec<_> = module.regions().flat_map(Region::ops).filter(|op| op.is(&Func)).collect();
        let has_tensors = |function: Op<'_>| {
            let (inputs, results) = signature_of(function);
            inputs.iter().chain(results).any(|ty| ty.is_tensor())
        };
        let with_tensors = functions.iter().enumerate().filter(|&(_, &function)| has_tensors(function));
        let places: FxHashMap<_, _> = with_tensors.filter_map(|(at, op)| Some((op.symbol_name()?, at))).collect();
        let mut callers = vec![Vec::new(); functions.len()];
        let mut waiting_for = vec![0; functions.len()];
        let mut called = FxHashSet::default();
        for (caller, function) in functions.iter().enumerate() {
            for callee in function.contents().walk().filter_map(|op| Some(op.cast::<Call>()?.callee())) {
                called.insert(callee);
                if let Some(&callee) = places.get(&callee).filter(|&&callee| callers[callee].last() != Some(&caller)) {
                    callers[callee].push(caller);
                    waiting_for[caller] += 1;
                }
            }
        }
        let mut ready: Vec<_> = (0..functions.len()).filter(|&at| waiting_for[at] == 0).collect();
        let mut order = Vec::new();
        while let Some(callee) = ready.pop() {
            order.push(callee);
            for &caller in &callers[callee] {
                waiting_for[caller] -= 1;
                ready.extend((waiting_for[caller] == 0).then_some(caller));
            }
        }
        let acyclic = order.len();
        order.extend((0..functions.len()).filter(|&at| waiting_for[at] > 0));
        Self { functions: order.into_iter().map(|at| functions[at].id()).collect(), acyclic, called }
    }
}
