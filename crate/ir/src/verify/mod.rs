//! The verifier.
//!
//! It first checks that every op of a body has the shape that its definition declares. Hand-written verifiers run
//! after that, so they can use the accessors of any op that they reach.

mod memo;
mod shape;
mod structure;
mod symbols;
mod types;

use rayon::prelude::*;

use crate::interfaces::{ARGUMENT_ATTRIBUTES, Branch, Function, RESULT_ATTRIBUTES, RegionBranch};
use crate::{Attr, Dialect, NamedAttr, Parameter, on_pool};
use crate::{Block, Body, Context, Diagnostic, Dominance, Op, OpId, Region, Traits, Value};

const OPS_PER_TASK: usize = 8192;

pub type Verified = Result<(), Diagnostic>;

/// Verifies an op and all inside it. Each body stops at its first error, so sibling functions may give one each.
pub fn verify(context: &Context, op: Op<'_>) -> Result<(), Vec<Diagnostic>> {
    verify_except(context, op, &|_| false)
}

/// Like [`verify`], but takes the bodies inside the op's own to be valid.
pub fn verify_shallow(context: &Context, op: Op<'_>) -> Result<(), Vec<Diagnostic>> {
    verify_except(context, op, &|_| true)
}

/// Like [`verify`], but takes some of the bodies inside the op's own to be valid.
pub fn verify_except(
    context: &Context,
    op: Op<'_>,
    is_valid: &(dyn Fn(&Body) -> bool + Sync),
) -> Result<(), Vec<Diagnostic>> {
    Verifier { context, is_valid }.run(op.contents())
}

/// Checks one op's shape and runs its own verifier, which takes the ops around it and inside it to be valid.
pub fn verify_alone(op: Op<'_>) -> Verified {
    let op = op.contents();
    if op.def().is_registered() {
        shape::check(op)?;
    }
    op.def().verify.map_or(Ok(()), |verify| verify(op))
}

/// The verifier of an op in the middle of a body may read the ops around it, and those that define its operands.
fn check_surroundings(op: Op<'_>) -> Verified {
    let Some(parent) = op.parent_op() else { return Ok(()) };
    let definers = op.walk().flat_map(Op::operands).filter_map(Value::defining_op);
    parent.ancestors().chain(definers).filter(|near| near.def().is_registered()).try_for_each(shape::check)
}

/// Whether a body is known to be valid.
type IsValid<'a> = &'a (dyn Fn(&Body) -> bool + Sync);

struct Verifier<'a> {
    context: &'a Context,
    is_valid: IsValid<'a>,
}

struct Errors(Vec<Diagnostic>);

impl From<Diagnostic> for Errors {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

/// Checks the shape of each registered op. While it has the op at hand it looks at its operands too, and tells whether
/// all dominate their uses: the check that would report one comes last, and can then be left out.
fn check_shapes<'a>(
    ops: impl Iterator<Item = Op<'a>>,
    dominance: &Dominance,
    is_valid: IsValid<'_>,
) -> Result<bool, Diagnostic> {
    memo::Memo::with(|memo| {
        let mut are_available = true;
        for op in ops {
            if op.is_stub() && is_valid(op.contents().body()) {
                shape::check_parent(op)?;
            } else if op.def().is_registered() {
                memo.check(op)?;
            }
            are_available &= op.operands().all(|value| dominance.is_available_at(value, op));
        }
        Ok(are_available)
    })
}

/// Whether [`check_shapes`] finds nothing in a body. The order of memory is quicker than that of the text, and lets
/// threads share a long function.
fn is_well_shaped(body: &Body, dominance: &Dominance, is_valid: IsValid<'_>, may_share: bool) -> bool {
    let holds = |stretch: usize| {
        let indices = stretch * OPS_PER_TASK..body.op_capacity().min((stretch + 1) * OPS_PER_TASK);
        let ops = indices.map(|index| body.op(OpId::from_index(index))).filter(|op| !op.is_erased());
        check_shapes(ops, dominance, is_valid).unwrap_or(false)
    };
    let mut stretches = 0..body.op_capacity().div_ceil(OPS_PER_TASK);
    if may_share && stretches.len() > 1 {
        on_pool(|| stretches.into_par_iter().all(holds))
    } else {
        stretches.all(holds)
    }
}

/// Whether there is more to check about an op than its shape and its operands.
#[inline]
fn has_own_rules(op: Op<'_>) -> bool {
    let def = op.def();
    !op.is_plain()
        || def.traits.intersects(Traits::TERMINATOR.union(Traits::SYMBOL))
        || def.verify.is_some()
        || def.verify_regions.is_some()
        || !def.interfaces.is_empty()
}

impl Verifier<'_> {
    fn run(&self, root: Op<'_>) -> Result<(), Vec<Diagnostic>> {
        let stages = || {
            check_surroundings(root)?;
            let dominance = Dominance::new(root.body());
            let may_share = !self.context.needs_calling_thread();
            let is_plainly_right =
                root == root.body().root() && is_well_shaped(root.body(), &dominance, self.is_valid, may_share);
            let are_operands_available = is_plainly_right || check_shapes(root.walk(), &dominance, self.is_valid)?;
            self.op(root, 0)?;
            if are_operands_available { Ok(()) } else { Ok(structure::check_dominance(root, &dominance)?) }
        };
        stages().map_err(|Errors(errors)| errors)
    }

    fn op(&self, op: Op<'_>, depth: usize) -> Result<(), Errors> {
        self.on_entry(op)?;
        if op.has_inline_regions() {
            structure::check_regions(op, depth)?;
            let mut stubs = Vec::new();
            for block in op.regions().flat_map(Region::blocks) {
                self.block(block, depth, &mut stubs)?;
            }
            self.bodies(&stubs)?;
            structure::check_implicit_terminators(op)?;
            if op.has(Traits::ISOLATED_FROM_ABOVE) && !op.def().owns_body() {
                structure::check_isolation(op)?;
            }
            if op.has(Traits::SYMBOL_TABLE) {
                symbols::check_table(op)?;
            }
        }
        op.def().verify_regions.map_or(Ok(()), |verify| verify(op))?;
        Ok(op.interface::<RegionBranch>().map_or(Ok(()), |branch| branch.verify(op))?)
    }

    fn on_entry(&self, op: Op<'_>) -> Verified {
        for &entry in op.attributes() {
            self.dialect_of(entry)
                .and_then(|dialect| dialect.verify_attribute)
                .map_or(Ok(()), |verify| verify(op, entry))?;
        }
        structure::check_terminator_is_last(op)?;
        if op.has(Traits::SYMBOL) {
            symbols::check_symbol(op)?;
        }
        let is_out_of_reach =
            || op.def().dialect.is_some_and(|it| it.needs_calling_thread) && !self.context.needs_calling_thread();
        op.def().verify.filter(|_| !is_out_of_reach()).map_or(Ok(()), |verify| verify(op))?;
        op.interface::<Function>().map_or(Ok(()), |function| self.parameter_attributes(op, function))?;
        // The op's own verifier comes first, since it vouches for what the interface reads.
        op.interface::<Branch>().map_or(Ok(()), |branch| branch.verify(op))
    }

    /// The dialect whose name opens the attribute's.
    fn dialect_of(&self, entry: NamedAttr) -> Option<&'static Dialect> {
        self.context.dialect(entry.name.split_once('.')?.0)
    }

    fn parameter_attributes(&self, op: Op<'_>, function: &Function) -> Verified {
        for (name, is_result) in [(ARGUMENT_ATTRIBUTES, false), (RESULT_ATTRIBUTES, true)] {
            let Some(dictionaries) = op.attr(name).and_then(Attr::as_array) else { continue };
            let (inputs, results) = (function.signature)(op);
            for (dictionary, ty) in dictionaries.iter().zip(if is_result { results } else { inputs }) {
                for &entry in dictionary.as_dictionary().unwrap_or_default() {
                    let verify = self.dialect_of(entry).and_then(|dialect| dialect.verify_parameter_attribute);
                    verify.map_or(Ok(()), |verify| verify(op, entry, Parameter { ty, is_result }))?;
                }
            }
        }
        Ok(())
    }

    fn block<'a>(&self, block: Block<'a>, depth: usize, stubs: &mut Vec<Op<'a>>) -> Result<(), Errors> {
        structure::check_block_on_entry(block)?;
        for op in block.ops() {
            if op.is_stub() {
                symbols::check_placement(op)?;
                stubs.extend(Some(op.contents()).filter(|root| !(self.is_valid)(root.body())));
            } else if has_own_rules(op) {
                self.op(op, depth + 1)?;
            }
        }
        Ok(structure::check_block_on_exit(block)?)
    }

    fn bodies(&self, roots: &[Op<'_>]) -> Result<(), Errors> {
        let errors_of = |&root: &Op<'_>| self.run(root).map(|()| root.body().take_census()).err().unwrap_or_default();
        let errors: Vec<_> = match roots {
            [] => return Ok(()),
            [only] => return self.run(*only).map_err(Errors),
            _ if self.context.needs_calling_thread() => roots.iter().map(errors_of).collect(),
            _ => on_pool(|| roots.par_iter().map(errors_of).collect()),
        };
        let errors = errors.concat();
        if errors.is_empty() { Ok(()) } else { Err(Errors(errors)) }
    }
}
