//! Applying the ops that vectorize, and those that hoist vector ops out of loops.

use passlab_core::indexing::known;
use passlab_interfaces::alias::{Aliases, CallAliases};
use passlab_ir::{Body, Diagnostic, Op, OpDef, OpId, PatternWith, Region, Rewriter, SharedListener, Traits};
use passlab_structured::passes::linalg::pad::DECOMPOSE_PAD;
use passlab_structured::passes::tensor::subsets;
use passlab_structured::vector::shape::Dim;
use passlab_structured::vector::{TransferRead, TransferWrite};
use passlab_vectors::contract::recognize;
use passlab_vectors::{sink, transfer, unroll};
use rustc_hash::FxHashMap;

use super::handles::Payload;
use super::patterns::{Chosen, bottom_up};
use super::rewriting::{in_each_body, rewrite_greedily};
use super::{Applied, Failure, Interpreter, Place, Rule, refusal};
use crate::transform::structured::{HoistBroadcasts, HoistTransfers, Vectorize, VectorizeChildren};
use crate::vectorize::{self, Options, hoist, pads};

pub static RULES: &[(&OpDef, Rule)] = &[
    (&Vectorize, vectorize),
    (&VectorizeChildren, vectorize_children),
    (&HoistTransfers, hoist_transfers),
    (&HoistBroadcasts, |interpreter, op| {
        keeping_targets(interpreter, op, &|body, target, listener| {
            in_each_body(body, target, listener, hoist::broadcasts)
        })
    }),
];

type Rewrite<'a> = &'a dyn Fn(&mut Body, OpId, SharedListener<'_>) -> Result<(), &'static str>;

/// Rewrites inside each target, and gives the targets again.
fn keeping_targets(interpreter: &mut Interpreter, op: Op<'_>, rewrite: Rewrite<'_>) -> Applied {
    let targets = interpreter.targets(op.operand(0));
    interpreter.rewrite_each(op, rewrite)?;
    Ok(vec![targets.into_iter().map(Payload::Op).collect()])
}

fn vectorize(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let given = Vectorize { op };
    let sizes = interpreter.sizes(op, given.static_vector_sizes(), given.sizes())?;
    let result = interpreter.transform_each(op, &|rewriter, target, at| {
        let dim = |(position, &size)| {
            let is_scalable = given.scalable_sizes().get(position).is_some_and(|&flag: &i64| flag != 0);
            Some(Dim { size: known(rewriter, size)?, is_scalable })
        };
        let options = Options {
            sizes: sizes[at]
                .iter()
                .enumerate()
                .map(dim)
                .collect::<Option<_>>()
                .ok_or("a vector size is no constant")?,
            gathers_from_any_rank: given.vectorize_nd_extract().is_some(),
            assumes_sizes: given.assume_dynamic_dims_match_vec_sizes().is_some(),
            names_contractions: given.create_named_contraction().is_some(),
            flattens_depthwise: false,
        };
        vectorize::vectorize(rewriter, target, &options)?;
        Ok(Vec::new())
    });
    // The reference's message, with the cause as a note.
    result.map_err(|failure| match failure {
        Failure::Silenceable(cause) => {
            let location = cause.notes.first().map_or(cause.location, |target| target.location);
            let message = match cause.message == vectorize::OTHER_OP {
                true => "Unsupported Op, cannot vectorize",
                false => "Attempted to vectorize, but failed",
            };
            Failure::Silenceable(Diagnostic::error(location, message).with_note(cause.location, &cause.message))
        }
        definite => definite,
    })
}

fn vectorize_children(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let given = VectorizeChildren { op };
    let is_open =
        |target: &&Place| !target.resolve(interpreter.cx.op()).is_some_and(|op| op.has(Traits::ISOLATED_FROM_ABOVE));
    if let Some(open) = interpreter.targets(op.operand(0)).iter().find(is_open) {
        return Err(refusal(op, "requires isolated-from-above targets", open));
    }
    let options = Options {
        gathers_from_any_rank: given.vectorize_nd_extract().is_some(),
        flattens_depthwise: given.flatten_1d_depthwise_conv().is_some(),
        ..Options::default()
    };
    let vectorize = |rewriter: &mut Rewriter<'_>, op: OpId| {
        vectorize::vectorize(rewriter, op, &options).map_or_else(passlab_ir::decline, Some)
    };
    let mut patterns = Chosen::new(interpreter.cx.context());
    patterns.add(&[PatternWith::with_state("VectorizationPattern", &vectorize)]);
    let sets = [
        (given.disable_transfer_permutation_map_lowering_patterns().is_none(), transfer::PERMUTATIONS),
        (given.disable_multi_reduction_to_contract_patterns().is_none(), recognize::REDUCTION_TO_CONTRACT),
        (true, sink::PATTERNS),
        (true, subsets::FOLD_SUBSETS_INTO_TRANSFERS),
        (true, vectorize::COPIES),
        (given.fold_type_extensions_into_contract().is_some(), recognize::FOLD_EXTENSIONS),
        (given.vectorize_padding().is_some(), pads::INTO_USERS),
        (given.vectorize_padding().is_some(), DECOMPOSE_PAD),
        (true, unroll::STEP),
    ];
    sets.iter().filter(|(is_wanted, _)| *is_wanted).for_each(|(_, set)| patterns.add(set));
    patterns.canonicalize(|def| [&TransferRead, &TransferWrite].contains(&def));
    keeping_targets(interpreter, op, &|body, target, listener| {
        let has_failed = rewrite_greedily(body, target, &patterns, &bottom_up(), listener);
        if has_failed { Err("failed to apply") } else { Ok(()) }
    })
}

fn hoist_transfers(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let needs_trips = HoistTransfers { op }.verify_non_zero_trip().is_some();
    let mut arguments = FxHashMap::default();
    for module in interpreter.cx.op().walk_deep().map(Op::contents).filter(|op| op.has(Traits::SYMBOL_TABLE)) {
        let calls = CallAliases::of(module);
        let members = module.regions().flat_map(Region::ops).filter(|member| member.is_stub()).map(Op::contents);
        arguments.extend(members.map(|function| (function.body().id(), calls.of_function(function))));
    }
    keeping_targets(interpreter, op, &|body, target, mut listener| {
        if body.root().id() != target {
            return Err("transform applied to the wrong op kind");
        }
        let aliases = Aliases::new(arguments.get(&body.id()).cloned().unwrap_or_default());
        hoist::transfers(&mut Rewriter::with_listener(body, &mut listener), target, &aliases, needs_trips);
        Ok(())
    })
}
