//! `transform-interpreter`: applies a transform script to the IR around it.

mod choices;
mod control;
mod conversion;
mod extremes;
mod functions;
mod gpu;
mod handles;
mod loops;
mod matching;
mod memory;
mod navigation;
mod packing;
mod parts;
mod patterns;
mod pdl;
mod place;
mod queries;
mod reporting;
mod respelling;
mod rewriting;
mod structured;
mod tensor_sets;
mod tiling;
mod tracking;
mod vector_sets;
mod vectorization;

use crate::transform::{self, NamedSequence, TARGET_TAG};
use passlab_ir::{Attr, Diagnostic, Op, OpDef, OpRef, Type, Value};
use passlab_pass::{Pass, PassContext, PassResult, Threading, pass};
use rustc_hash::FxHashMap;

pub use conversion::ConversionSet;
use handles::Handles;
use parts::Parts;
pub use patterns::{Chosen, PatternSet};
pub use place::{Payload, Place};

pass! {
    /// Applies the transform script that the op holds.
    pub struct InterpreterPass: "transform-interpreter" {
        /// For each further argument of the entry point, the name of the ops to bind, `^` and one for their results, or `#` and integers.
        debug_bind_trailing_args: Vec<String>,
        /// Start from the op that has this `transform.target_tag`, and not from the whole op.
        debug_payload_root_tag: String = "",
        /// Allow the use of a handle that was consumed.
        disable_expensive_checks: bool = false,
        /// The named sequence to start at.
        entry_point: String = "__transform_main",
    }
    threading: Threading::LikeRegistry,
}

impl Pass for InterpreterPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        // The script is read from a snapshot, so no change to the payload can pull it away.
        let snapshot = cx.snapshot();
        let root = snapshot.op();
        let name = &self.entry_point;
        let mut sequences = root.walk_deep().filter_map(Op::cast::<NamedSequence>);
        let Some(entry) = sequences.find(|sequence| *sequence.sym_name() == **name) else {
            return Err(
                cx.fail(root.plain_error(format_args!("could not find a nested named sequence with name: {name}")))
            );
        };
        let arguments = self.arguments(root, entry).map_err(|error| cx.fail(error))?;
        let handles = Handles::new(!self.disable_expensive_checks);
        let mut interpreter = Interpreter {
            cx,
            script: root,
            handles,
            callees: FxHashMap::default(),
            running: Vec::new(),
            blocks_run: 0,
            other_errors: Vec::new(),
            parts: Parts::default(),
        };
        match interpreter.named_sequence(entry, arguments, transform::FailureMode::Propagate) {
            Ok(_) => Ok(()),
            Err(Failure::Silenceable(error) | Failure::Definite(error)) => {
                let failure = interpreter.cx.fail(error);
                interpreter.other_errors.into_iter().for_each(|error| interpreter.cx.emit(error));
                Err(failure)
            }
        }
    }
}

impl InterpreterPass {
    fn arguments(&self, root: Op<'_>, entry: NamedSequence<'_>) -> Result<Vec<Vec<Payload>>, Diagnostic> {
        let payload = self.payload_root(root)?;
        let given = self.debug_bind_trailing_args.len();
        let taken = passlab_core::function::signature_of(entry.op).0.len();
        if given + 1 != taken {
            let expects = format_args!("operation expects {} extra value bindings", taken.saturating_sub(1));
            return Err(Diagnostic::error(
                entry.location(),
                format_args!("{expects}, but {given} were provided to the interpreter"),
            ));
        }
        let bind = |binding: &String| match (binding.strip_prefix('#'), binding.starts_with('^')) {
            (Some(numbers), _) => {
                let param = |text: &str| Some(Payload::Param(Attr::integer(Type::I64, text.parse().ok()?)));
                let params: Option<_> = numbers.split(';').map(param).collect();
                params.ok_or_else(|| root.plain_error(format_args!("couldn't parse integer pass argument {binding}")))
            }
            (None, true) => {
                let makers = payload.find_inside(root, &|op| op.name() == &binding[1..]);
                let results = |maker: &Place| {
                    maker.resolve(root).into_iter().flat_map(Op::results).map(|it| maker.value(it)).collect::<Vec<_>>()
                };
                Ok(makers.iter().flat_map(results).collect())
            }
            (None, false) => {
                Ok(payload.find_inside(root, &|op| op.name() == binding).into_iter().map(Payload::Op).collect())
            }
        };
        std::iter::once(Ok(vec![Payload::Op(payload.clone())]))
            .chain(self.debug_bind_trailing_args.iter().map(bind))
            .collect()
    }

    fn payload_root(&self, root: Op<'_>) -> Result<Place, Diagnostic> {
        let whole = Place::root(root);
        let tag = self.debug_payload_root_tag.as_str();
        if tag.is_empty() {
            return Ok(whole);
        }
        match &whole.find_inside(root, &|op| op.attr(TARGET_TAG) == Some(Attr::string(tag)))[..] {
            [] => {
                Err(root
                    .plain_error(format_args!("could not find the operation with {TARGET_TAG}=\"{tag}\" attribute")))
            }
            [only] => Ok(only.clone()),
            [first, second, ..] => {
                Err(Diagnostic::error(second.location, format_args!("repeated operation with the target tag '{tag}'"))
                    .with_note(first.location, "previously seen operation"))
            }
        }
    }
}

/// The state of one run of a script.
pub struct Interpreter<'a, 'cx> {
    pub cx: &'a mut PassContext<'cx>,
    /// The pass's op as it was at the start.
    script: Op<'a>,
    handles: Handles,
    /// What each reference that an op has followed refers to.
    callees: FxHashMap<(OpRef, Attr), Option<NamedSequence<'a>>>,
    /// The op at work in each block of the script that is being applied, outermost first.
    running: Vec<OpRef>,
    blocks_run: usize,
    /// Those of the latest op for its further targets, which are reported or silenced with the first.
    other_errors: Vec<Diagnostic>,
    parts: Parts,
}

pub enum Failure {
    /// The payload is sound, so a sequence may choose to go on.
    Silenceable(Diagnostic),
    Definite(Diagnostic),
}

impl Failure {
    /// A [`refusal`] as an error at its payload op, where mlir-opt reports some.
    pub fn at_target(self) -> Self {
        match self {
            Self::Silenceable(error) if error.notes.len() == 1 => {
                Self::Silenceable(Diagnostic::error(error.notes[0].location, &error.message))
            }
            other => other,
        }
    }
}

/// The payload of each result of a transform op.
pub type Applied = Result<Vec<Vec<Payload>>, Failure>;

pub fn definite(op: Op<'_>, message: impl std::fmt::Display) -> Failure {
    Failure::Definite(Diagnostic::error(op.location(), message))
}

pub fn silenceable(op: Op<'_>, message: impl std::fmt::Display) -> Failure {
    Failure::Silenceable(Diagnostic::error(op.location(), message))
}

/// A silenceable failure, with a note at the payload op that caused it.
pub fn refusal(op: Op<'_>, message: impl std::fmt::Display, target: &Place) -> Failure {
    Failure::Silenceable(Diagnostic::error(op.location(), message).with_note(target.location, "target op"))
}

pub type Rule = fn(&mut Interpreter, Op<'_>) -> Applied;

/// The interface of an op that a script can apply. The handles that the op's effects free are consumed beforehand, but
/// their payloads can still be read.
pub struct Transform {
    pub apply: Rule,
}

static RULES: &[&[(&OpDef, Rule)]] = &[
    control::RULES,
    choices::RULES,
    queries::RULES,
    functions::RULES,
    memory::RULES,
    conversion::RULES,
    navigation::RULES,
    matching::RULES,
    reporting::RULES,
    rewriting::RULES,
    patterns::RULES,
    tiling::RULES,
    packing::RULES,
    respelling::RULES,
    pdl::RULES,
    loops::RULES,
    gpu::RULES,
    extremes::RULES,
    vectorization::RULES,
];

static SETS: &[&[(&OpDef, PatternSet)]] = &[
    patterns::SETS,
    loops::SETS,
    // Of linalg, tensor and memref.
    tensor_sets::SETS,
    vector_sets::SETS,
];

/// Gives the ops of the dialect their interfaces.
pub(crate) fn attach_models() {
    for &(def, apply) in RULES.iter().copied().flatten() {
        if def.interface::<Transform>().is_none() {
            def.attach(Box::leak(Box::new(Transform { apply })));
        }
    }
    for (def, set) in SETS.iter().copied().flatten() {
        def.attach(set);
    }
    for (def, set) in conversion::SETS {
        def.attach(set);
    }
}

impl Interpreter<'_, '_> {
    /// Applies one op of the script, and binds its results.
    fn apply(&mut self, op: Op<'_>) -> Result<(), Failure> {
        self.other_errors.clear();
        let step = self.begin_step(op);
        let result = self.apply_model(op);
        if let Some(step) = step {
            self.end_step(step, op, result.is_ok());
        }
        result
    }

    fn apply_model(&mut self, op: Op<'_>) -> Result<(), Failure> {
        op.operands()
            .try_for_each(|handle| self.handles.check_use(op, handle, self.cx.op()))
            .map_err(Failure::Definite)?;
        let model = op.interface::<Transform>().ok_or_else(|| not_interpreted(op))?;
        for operand in transform::consumed_operands(op) {
            self.handles.consume(op, operand, self.cx.op()).map_err(Failure::Definite)?;
        }
        let (payloads, result) = match (model.apply)(self, op) {
            Ok(payloads) => (payloads, Ok(())),
            Err(failure) => (Vec::new(), Err(failure)),
        };
        self.handles.bind_all(op.results(), payloads).map_err(Failure::Definite)?;
        result
    }

    /// The payload of a handle, after all replacements and without what has been erased.
    pub fn payload(&self, handle: Value<'_>) -> Vec<Payload> {
        self.handles.get(handle).iter().filter_map(|payload| self.handles.current(payload, self.cx.op())).collect()
    }

    pub fn targets(&self, handle: Value<'_>) -> Vec<Place> {
        self.payload(handle).iter().filter_map(Payload::as_op).cloned().collect()
    }

    /// The value that a payload is, unless it has been erased.
    pub fn value(&self, payload: &Payload) -> Option<Value<'_>> {
        let Payload::Value((near, value)) = self.handles.current(payload, self.cx.op())? else { return None };
        near.resolve_value(self.cx.op(), value)
    }

    pub fn params(&self, handle: Value<'_>) -> Vec<Attr> {
        self.handles.get(handle).iter().filter_map(Payload::as_param).collect()
    }
}

fn not_interpreted(op: Op<'_>) -> Failure {
    definite(op, format_args!("passlab can read and print '{}', but cannot apply it", op.name()))
}
