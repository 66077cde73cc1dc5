//! `omp.declare_reduction`: how the partial results of threads start, and combine.

use passlab_ir::{Block, Region, SymbolName, Type, TypeAttr, Types, Verified, ensure, ops};

use super::{DIALECT, Yield};

ops! {
    pub(super) REDUCTION_OPS;

    /// Names a neutral value, and a way to combine two values.
    DeclareReduction "omp.declare_reduction" {
        properties: [sym_name: SymbolName, ty as "type": TypeAttr, byref_element_type: TypeAttr[?]],
        regions: [alloc: AtMostOne, init: Any, combiner: Any, atomic: Any, cleanup: Any, data_pointer: AtMostOne],
        traits: [ISOLATED_FROM_ABOVE, SYMBOL],
        format: "$sym_name `:` $type attr-dict-with-keyword (`alloc` $alloc^)? `init` $init `combiner` $combiner \
                 (`atomic` $atomic^)? (`cleanup` $cleanup^)? (`data_ptr_ptr` $data_pointer^)?",
        verify_regions: verify,
    }
}

fn argument_types(region: Region<'_>) -> Option<Types> {
    Some(region.entry()?.arguments().types())
}

fn yields(region: Region<'_>, ty: Type) -> bool {
    let mut ends = region.blocks().filter_map(Block::last_op).filter(|end| end.is(&Yield));
    ends.all(|end| end.operands().types()[..] == [ty])
}

fn verify(op: DeclareReduction<'_>) -> Verified {
    let ty = op.ty();
    ensure!(op, yields(op.alloc(), ty), "expects alloc region to yield a value of the reduction type");
    let Some(inputs) = argument_types(op.init()) else { return Err(op.error("expects non-empty initializer region")) };
    match (inputs.len(), op.alloc().is_empty()) {
        (1, true) | (2, false) => {}
        (1, false) => {
            return Err(op.error("expects two arguments to the initializer region when an allocation region is used"));
        }
        (2, true) => {
            return Err(op.error("expects one argument to the initializer region when no allocation region is used"));
        }
        _ => return Err(op.error("expects one or two arguments to the initializer region")),
    }
    ensure!(
        op,
        inputs.iter().all(|&input| input == ty),
        "expects initializer region argument to match the reduction type"
    );
    ensure!(op, yields(op.init(), ty), "expects initializer region to yield a value of the reduction type");

    let Some(inputs) = argument_types(op.combiner()) else {
        return Err(op.error("expects non-empty reduction region"));
    };
    ensure!(op, inputs[..] == [ty, ty], "expects reduction region with two arguments of the reduction type");
    ensure!(op, yields(op.combiner(), ty), "expects reduction region to yield a value of the reduction type");

    let takes_pair = argument_types(op.atomic()).is_none_or(|inputs| inputs.len() == 2 && inputs[0] == inputs[1]);
    ensure!(op, takes_pair, "expects atomic reduction region with two arguments of the same type");
    let takes_value = argument_types(op.cleanup()).is_none_or(|inputs| inputs[..] == [ty]);
    ensure!(op, takes_value, "expects cleanup region with one argument of the reduction type");
    Ok(())
}
