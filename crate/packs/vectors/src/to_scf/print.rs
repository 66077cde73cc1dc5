//! Lowers the printing of a vector to loops that print its elements and the punctuation between them.

use passlab_core::arith::{self, IntPredicate};
use passlab_core::scf::{build_for, build_if, build_yield};
use passlab_ir::{OpId, Position, Rewriter, Signedness, Type, TypeKind, ValueId, require};
use passlab_structured::vector::shape::{Dim, count, dims, is_scalable, rank};
use passlab_structured::vector::{BitCast, Print, Punctuation};

use crate::build::{VectorBuilder, scaled};

fn punctuate(rewriter: &mut Rewriter<'_>, punctuation: Punctuation) {
    Print::builder(rewriter).punctuation(punctuation).create();
}

pub(super) fn lower(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let print = rewriter.view::<Print>(op);
    let punctuation = print.punctuation();
    let source = print.source().filter(|source| source.ty().is_vector())?;
    let ty = source.ty();
    require!(rank(ty) <= 1 || !is_scalable(ty), "the vector is scalable, and has several dimensions");
    let mut flat = with_whole_bytes(rewriter, source.id());
    if rank(ty) != 1 {
        flat = rewriter.shape_cast(flat, &[Dim::fixed(count(ty))]);
    }
    let shape = if rank(ty) == 0 { vec![Dim::UNIT] } else { dims(ty) };
    let counters: Vec<_> = shape.iter().map(|&dim| enter_list(rewriter, dim)).collect();
    let mut stride = 1_i64;
    let mut index = None;
    for (dim, counter) in shape.iter().zip(counters).rev() {
        let factor = arith::index_constant(rewriter, stride);
        let term = arith::binary(rewriter, &arith::MulI, factor, counter);
        index = Some(index.map_or(term, |sum| arith::binary(rewriter, &arith::AddI, sum, term)));
        stride = stride.wrapping_mul(dim.size);
    }
    let element = rewriter.extract_at(flat, index?);
    Print::builder(rewriter).source(element).punctuation(Punctuation::Nothing).create();
    punctuate(rewriter.at(op), punctuation);
    rewriter.erase_op(op);
    Some(())
}

/// Builds a loop between parentheses, with commas between its trips. Gives its counter, and goes to its start.
fn enter_list(rewriter: &mut Rewriter<'_>, dim: Dim) -> ValueId {
    let [first, mut end, step] = [0, dim.size, 1].map(|bound| arith::index_constant(rewriter, bound));
    if dim.is_scalable {
        end = scaled(rewriter, end);
    }
    let last = arith::binary(rewriter, &arith::SubI, end, step);
    punctuate(rewriter, Punctuation::Open);
    let (_, body) = build_for(rewriter, [first, end, step], &[]);
    build_yield(rewriter, body, &[]);
    punctuate(rewriter, Punctuation::Close);

    let counter = rewriter.block(body).argument(0).id();
    let has_more = arith::cmpi(rewriter.go_to(Position::Start(body)), IntPredicate::Ult, counter, last);
    let (_, between, _) = build_if(rewriter, has_more, &[], false);
    rewriter.inside(Position::End(between), |rewriter| punctuate(rewriter, Punctuation::Comma));
    build_yield(rewriter, between, &[]);
    rewriter.go_to(Position::Start(body));
    counter
}

/// Back ends index a vector of odd integers badly, so those get a power of two of bytes.
fn with_whole_bytes(rewriter: &mut Rewriter<'_>, vector: ValueId) -> ValueId {
    let ty = rewriter.type_of(vector);
    let TypeKind::Integer { width, signedness } = ty.element_or_self().kind() else { return vector };
    let wide = width.max(8).next_power_of_two();
    let bitcast = |rewriter: &mut Rewriter<'_>, value, element| {
        BitCast::builder(rewriter).source(value).result(ty.with_element(element)).create_value()
    };
    let mut value = bitcast(rewriter, vector, Type::integer(width));
    if wide != width {
        let extend = if width == 1 || signedness == Signedness::Unsigned { &arith::ExtUI } else { &arith::ExtSI };
        value = arith::convert(rewriter, extend, value, ty.with_element(Type::integer(wide)));
    }
    bitcast(rewriter, value, Type::new(TypeKind::Integer { width: wide, signedness }))
}
