//! The ops that compute each lane by itself, in `arith`, `math`, `index` and `llvm`.
//!
//! One rule serves an operation under all its names. The rules compute with the same numbers as the folds do, and the
//! commonest have a shorter way for types that the processor has.

mod conversions;
mod floats;
mod integers;
mod native;

use std::sync::OnceLock;

use passlab_ir::{Attr, AttrKind, Op, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::defined_if;
use crate::machine::Meaning::Prepared;
use crate::machine::{Action, Machine, Meaning, Ran, Stop, Tensor, Val, never_set};

/// Computes one lane of a result from that lane of each operand.
pub type Scalar = Box<dyn Fn(&[Val]) -> Ran<Val>>;

/// What a rule may know of its op. The types are those of one lane.
#[derive(Clone, Copy)]
pub struct Spec<'a> {
    pub op: Option<Op<'a>>,
    pub input: Type,
    pub second: Type,
    pub output: Type,
    /// Which of the op's results it is to compute.
    pub result: usize,
}

impl Spec<'_> {
    fn attr(&self, name: &str) -> Option<Attr> {
        self.op?.attr(name)
    }

    /// The bits of an enum or of a set of flags, however it is stored.
    fn number(&self, name: &str) -> u64 {
        match self.attr(name).map(|attr| (attr, attr.kind())) {
            Some((_, AttrKind::Enum { value, .. })) => value,
            Some((attr, _)) => attr.as_int().and_then(|number| number.to_u64()).unwrap_or(0),
            None => 0,
        }
    }

    /// The fast-math flags, as words.
    fn liberties(&self) -> String {
        self.op.map(liberties).unwrap_or_default()
    }
}

/// The op's fast-math flags, as they are spelled.
pub fn liberties(op: Op<'_>) -> String {
    match op.attr("fastmath").or_else(|| op.attr("fastmathFlags")).map(Attr::kind) {
        Some(AttrKind::Enum { def, value }) if value != 0 => def.spell(value),
        _ => String::new(),
    }
}

/// The names of the ops that mean the same, with spaces between, and how to compute that.
type Rule = (&'static str, Maker);
type Maker = fn(Spec<'_>) -> Scalar;

/// With each rule, whether its result may be rounded in more ways than one.
fn rules() -> &'static FxHashMap<&'static str, (Maker, bool)> {
    static RULES: OnceLock<FxHashMap<&'static str, (Maker, bool)>> = OnceLock::new();
    RULES.get_or_init(|| {
        let tables = [
            (integers::RULES, false),
            (floats::EXACT, false),
            (floats::APPROXIMATE, true),
            (conversions::RULES, false),
        ];
        let named = |(rules, is_loose): (&'static [Rule], bool)| {
            rules.iter().flat_map(move |&(names, rule)| names.split(' ').map(move |name| (name, (rule, is_loose))))
        };
        tables.into_iter().flat_map(named).collect()
    })
}

pub(super) fn attach() {
    static MEANING: Meaning = Prepared(prepare);
    let dialects = [
        &passlab_core::arith::DIALECT,
        &passlab_core::math::DIALECT,
        &passlab_core::index::DIALECT,
        &passlab_llvm::llvm::DIALECT,
    ];
    for def in dialects.into_iter().flat_map(|dialect| dialect.all_ops()).filter(|def| rules().contains_key(def.name)) {
        def.attach(&MEANING);
    }
}

/// What the op of this name does under a spec.
pub fn rule_named(name: &str, spec: Spec<'_>) -> Ran<Scalar> {
    let (rule, _) = rules().get(name).ok_or_else(|| Stop::unsupported(format_args!("passlab cannot run '{name}'")))?;
    Ok(rule(spec))
}

/// What the op of this name does to numbers of one type.
pub fn combiner(name: &str, ty: Type) -> Ran<Scalar> {
    rule_named(name, Spec { op: None, input: ty, second: ty, output: ty, result: 0 })
}

fn prepare<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    let (rule, is_loose) = rules()[op.name()];
    let lane = |value: passlab_ir::Value<'_>| value.ty().element_or_self();
    let input = lane(op.operand(0));
    let second = op.operands().get(1).map_or(input, lane);
    let spec = |result: usize| Spec { op: Some(op), input, second, output: lane(op.result(result)), result };
    machine.rounds_freely |= is_loose || !spec(0).liberties().is_empty();
    let has_lanes = op.operand(0).ty().is_vector() || op.operand(0).ty().is_tensor();
    if let Some(action) = native::action(op, spec(0)).filter(|_| !has_lanes) {
        return Ok(action);
    }
    let scalars: Vec<_> = (0..op.results().len()).map(|result| (op.result(result).id(), rule(spec(result)))).collect();
    let operands = op.operands().ids();
    Ok(Box::new(move |machine| {
        let values: SmallVec<[Val; 3]> = operands.iter().map(|&operand| machine.register(operand).clone()).collect();
        for (result, scalar) in &scalars {
            let value = if has_lanes { lane_by_lane(machine, &values, scalar)? } else { scalar(&values)? };
            machine.set_register(*result, value);
        }
        Ok(())
    }))
}

/// The first value is a vector or a tensor. A scalar among the others serves every lane.
pub fn lane_by_lane(machine: &mut Machine<'_>, values: &[Val], scalar: &Scalar) -> Ran<Val> {
    fn lanes(value: &Val) -> Option<&[Val]> {
        match value {
            Val::List(lanes) => Some(lanes),
            Val::Tensor(tensor) => Some(&tensor.elements),
            _ => None,
        }
    }
    let count = lanes(&values[0]).ok_or_else(never_set)?.len();
    let shape = values[0].shape();
    let is_alike = |value: &Val| lanes(value).is_none_or(|lanes| lanes.len() == count && value.shape() == shape);
    defined_if!(values.iter().all(is_alike), "the operands differ in shape");
    machine.spend(count as u64)?;
    let lane = |at: usize| {
        let operands: SmallVec<[Val; 3]> =
            values.iter().map(|value| lanes(value).map_or(value, |lanes| &lanes[at]).clone()).collect();
        scalar(&operands)
    };
    let elements = (0..count).map(lane).collect::<Ran<_>>()?;
    Ok(match shape {
        Some(shape) => Tensor { shape: shape.into(), elements }.into(),
        None => Val::list(elements),
    })
}

/// A rule that has no undefined behaviour. With no answer, the result is poison.
fn total(compute: impl Fn(&[Val]) -> Option<Val> + 'static) -> Scalar {
    Box::new(move |values| Ok(compute(values).unwrap_or_default()))
}
