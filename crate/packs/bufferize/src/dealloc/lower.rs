//! Writing `bufferization.dealloc` and `bufferization.clone` in ops of `memref`, `scf` and `arith`.

use passlab_core::arith::{self, AndI, IntPredicate, MulI, XOrI};
use passlab_core::builtin::UnrealizedCast;
use passlab_core::func::{self, Call};
use passlab_core::memref::{
    self, Alloc, Alloca, Cast, CopyOp, Dim, ExtractAlignedPointer, Rank, Reshape, are_cast_compatible,
};
use passlab_core::scf;
use passlab_ir::{Body, BodyId, DYNAMIC, Name, Op, OpId, Rewriter, Traits, Type, Types, ValueId, ValueIds, require};
use passlab_rewrite::conversion::{Conversion, Converted, Converter, Legality, Mode, TypeConverter};
use passlab_structured::bufferization::{self, CloneOp, Dealloc};
use rustc_hash::FxHashMap;

use super::helper::{add_helper, list_of, load, only_if, repeat, store};
use crate::bodies::for_each_body;
use crate::bufferizable::Outcome;
use crate::one_shot::identity_layout;

struct SameTypes;

impl TypeConverter for SameTypes {
    fn convert(&self, ty: Type) -> Option<Types> {
        Some([ty][..].into())
    }
}

fn needs_helper(op: &Op<'_>) -> bool {
    op.cast::<Dealloc>().is_some_and(|op| op.memrefs().len() > 1)
}

/// Lowers each `bufferization.dealloc`, and if `is_whole_dialect` refuses to leave any other op of its dialect.
pub fn lower(body: &mut Body, is_whole_dialect: bool) -> Outcome {
    let mut helpers = FxHashMap::<BodyId, Name>::default();
    for_each_body(body, &mut |body| {
        if body.root().has(Traits::SYMBOL_TABLE) {
            let users: Vec<_> =
                body.root().ops_in_symbol_scope().filter(needs_helper).map(|op| op.body().id()).collect();
            if let Some(name) = users.first().and_then(|_| add_helper(body)) {
                helpers.extend(users.into_iter().map(|user| (user, name)));
            }
        }
        Ok(())
    })?;
    if let Some(op) = body.root().walk_deep().filter(needs_helper).find(|op| !helpers.contains_key(&op.body().id())) {
        return Err(op.plain_error(
            "library function required for generic lowering, but cannot be automatically inserted when operating on \
             functions",
        ));
    }

    let mut conversion = Conversion::new(SameTypes, &UnrealizedCast);
    for dialect in [&memref::DIALECT, &arith::DIALECT, &scf::DIALECT, &func::DIALECT] {
        conversion.target.dialect(dialect, Legality::Legal);
    }
    conversion.target.op(&Dealloc, Legality::Illegal);
    if is_whole_dialect {
        conversion.target.dialect(&bufferization::DIALECT, Legality::Illegal);
        conversion.add(&CloneOp, "CloneOpConversion", lower_clone);
    }
    conversion.add_with_state(&Dealloc, "DeallocOpConversion", move |converter, op| {
        let count = converter.view::<Dealloc>(op).memrefs().len();
        let operands = converter.operands(op)?;
        let (buffers, rest) = operands.split_at(count);
        let (conditions, retained) = rest.split_at(count);
        Some(Converted::Values(match count {
            0 => std::iter::repeat_n(arith::bool_constant(converter, false), retained.len()).collect(),
            1 => free_one(converter, buffers[0], conditions[0], retained),
            _ => {
                let helper = *helpers.get(&converter.id())?;
                free_several(converter, buffers, conditions, retained, helper)
            }
        }))
    });
    conversion.apply(body, Mode::Partial).map(drop)
}

fn address_of(rewriter: &mut Rewriter<'_>, buffer: ValueId) -> ValueId {
    ExtractAlignedPointer::builder(rewriter).source(buffer).pointer(Type::INDEX).create_value()
}

fn free_if(rewriter: &mut Rewriter<'_>, condition: ValueId, buffer: ValueId) {
    only_if(rewriter, condition, &|rewriter| _ = memref::Dealloc::builder(rewriter).memref(buffer).create());
}

fn free_one(rewriter: &mut Rewriter<'_>, buffer: ValueId, condition: ValueId, retained: &[ValueId]) -> ValueIds {
    if retained.is_empty() {
        free_if(rewriter, condition, buffer);
        return ValueIds::new();
    }
    let address = address_of(rewriter, buffer);
    let differs = |&other: &ValueId| {
        let other = address_of(rewriter, other);
        arith::cmpi(rewriter, IntPredicate::Ne, address, other)
    };
    let differences: ValueIds = retained.iter().map(differs).collect();
    let terms = differences[1..].iter().chain([&condition]);
    let is_freed = terms.fold(differences[0], |so_far, &term| arith::binary(rewriter, &AndI, so_far, term));
    free_if(rewriter, is_freed, buffer);
    let always = arith::bool_constant(rewriter, true);
    let is_spared = |differs| {
        let is_same = arith::binary(rewriter, &XOrI, differs, always);
        arith::binary(rewriter, &AndI, is_same, condition)
    };
    differences.into_iter().map(is_spared).collect()
}

fn free_several(
    rewriter: &mut Rewriter<'_>,
    buffers: &[ValueId],
    conditions: &[ValueId],
    retained: &[ValueId],
    helper: Name,
) -> ValueIds {
    let new_list = |rewriter: &mut Rewriter<'_>, (values, element): (&[ValueId], Type)| {
        Alloc::builder(rewriter).memref(Type::memref(&[values.len() as i64], element, None, None)).create_value()
    };
    let of_any_length = |rewriter: &mut Rewriter<'_>, list: ValueId| {
        let ty = list_of(rewriter.value(list).ty().element_or_self());
        Cast::builder(rewriter).source(list).dest(ty).create_value()
    };
    let entry = |rewriter: &mut Rewriter<'_>, list: ValueId, index: usize| {
        let index = arith::index_constant(rewriter, index as i64);
        load(rewriter, list, index)
    };

    let given = [(buffers, Type::INDEX), (conditions, Type::I1), (retained, Type::INDEX)];
    let inputs = given.map(|contents| new_list(rewriter, contents));
    for ((values, element), list) in given.into_iter().zip(inputs) {
        for (index, &value) in (0..).zip(values) {
            let value = if element == Type::INDEX { address_of(rewriter, value) } else { value };
            let index = arith::index_constant(rewriter, index);
            store(rewriter, value, list, index);
        }
    }
    let [any_buffers, any_conditions, any_retained] = inputs.map(|list| of_any_length(rewriter, list));
    let [to_free, spared] = [buffers, retained].map(|values| new_list(rewriter, (values, Type::I1)));
    let [any_to_free, any_spared] = [to_free, spared].map(|list| of_any_length(rewriter, list));
    let arguments = [any_buffers, any_retained, any_conditions, any_to_free, any_spared];
    Call::builder(rewriter).callee(helper).arguments(&arguments).create();

    for (index, &buffer) in buffers.iter().enumerate() {
        let is_freed = entry(rewriter, to_free, index);
        free_if(rewriter, is_freed, buffer);
    }
    let results = (0..retained.len()).map(|index| entry(rewriter, spared, index)).collect();
    for list in [inputs[0], inputs[2], inputs[1], to_free, spared] {
        memref::Dealloc::builder(rewriter).memref(list).create();
    }
    results
}

fn lower_clone(converter: &mut Converter<'_, SameTypes>, op: OpId) -> Option<Converted> {
    let ty = converter.view::<CloneOp>(op).output().ty();
    let source = converter.operands(op)?[0];
    let copy = if ty.is_ranked_memref() {
        allocate_ranked(converter, source, ty)?
    } else {
        allocate_unranked(converter, source, ty)
    };
    CopyOp::builder(converter).source(source).target(copy).create();
    Some(copy.into())
}

fn allocate_ranked(rewriter: &mut Rewriter<'_>, like: ValueId, ty: Type) -> Option<ValueId> {
    let plain = identity_layout(ty, ty.memory_space());
    require!(plain == ty || are_cast_compatible(plain, ty), "a new buffer cannot be cast to the layout of the result");
    let size = |(dimension, _)| {
        let index = arith::index_constant(rewriter, dimension);
        Dim::builder(rewriter).source(like).index(index).create_folded()
    };
    let sizes: ValueIds = (0..).zip(ty.shape()?).filter(|&(_, &size)| size == DYNAMIC).map(size).collect();
    let buffer = Alloc::builder(rewriter).dynamic_sizes(&sizes).memref(plain).create_value();
    Some(if plain == ty { buffer } else { Cast::builder(rewriter).source(buffer).dest(ty).create_value() })
}

/// A flat buffer with as many elements as `like`, reshaped to its sizes.
fn allocate_unranked(rewriter: &mut Rewriter<'_>, like: ValueId, ty: Type) -> ValueId {
    let zero = arith::index_constant(rewriter, 0);
    let one = arith::index_constant(rewriter, 1);
    let rank = Rank::builder(rewriter).memref(like).result(Type::INDEX).create_value();
    let sizes = Alloca::builder(rewriter).dynamic_sizes(&[rank]).memref(list_of(Type::INDEX)).create_value();
    let count = repeat(rewriter, [zero, rank, one], &[one], &mut |rewriter, arguments| {
        let size = Dim::builder(rewriter).source(like).index(arguments[0]).create_value();
        store(rewriter, size, sizes, arguments[0]);
        Some(arith::binary(rewriter, &MulI, arguments[1], size))
    });
    let flat = Type::memref(&[DYNAMIC], ty.element_or_self(), None, ty.memory_space());
    let buffer = Alloc::builder(rewriter).dynamic_sizes(&count).memref(flat).create_value();
    Reshape::builder(rewriter).source(buffer).shape(sizes).result(ty).create_value()
}
