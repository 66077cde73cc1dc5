//! Splitting the slot of a struct or an array into one for each member.

use passlab_ir::{Attr, Op, OpId, Rewriter, Type, Value, ValueId, require};
use rustc_hash::FxHashSet;

use super::{SLOTS, Transfer, is_marker, length_of};
use crate::llvm::layout::UNLISTED_INTEGER;
use crate::llvm::types::{Layout, Struct, array_parts, is_pointer, member};
use crate::llvm::{Alloca, Gep, Index, NoWrap, constant, gep};
use passlab_interfaces::data_layout::{DataLayout, Footprint};
use passlab_interfaces::slots::retire_markers;

/// An array with more elements than this stays whole.
const MOST_ELEMENTS: u64 = 16;

/// A member of an aggregate, and its bytes there.
#[derive(Clone, Copy)]
struct Member {
    ty: Type,
    offset: u64,
    size: u64,
}

/// The members of a struct, or of a short array.
fn members(layout: &DataLayout, ty: Type) -> Option<Vec<Member>> {
    let (types, is_packed) = match (array_parts(ty), Struct::of(ty)) {
        (Some((element, length @ ..=MOST_ELEMENTS)), _) => (vec![element; length as usize], false),
        (_, Some(parts)) => (layout.footprint(ty).map(|_| parts.fields())?, parts.layout == Layout::Packed),
        _ => return None,
    };
    let mut end = 0u64;
    let place = |ty| {
        let Footprint { size, alignment } = layout.footprint(ty)?;
        let offset = end.checked_next_multiple_of(if is_packed { 1 } else { alignment })?;
        end = offset.checked_add(size)?;
        Some(Member { ty, offset, size })
    };
    types.into_iter().map(place).collect()
}

fn members_of(alloca: Op<'_>) -> Option<Vec<Member>> {
    members(
        &DataLayout::at(alloca),
        alloca.cast::<Alloca>().filter(|alloca| alloca.size().constant_i64() == Some(1))?.elem_type(),
    )
}

pub(super) fn parts(op: Op<'_>) -> Option<usize> {
    members_of(op).map(|members| members.len())
}

pub(super) fn allocate_part(rewriter: &mut Rewriter<'_>, id: OpId, part: usize) -> ValueId {
    let alloca = rewriter.view::<Alloca>(id);
    let count = alloca.size().id();
    let pointer = alloca.res().ty();
    let element = member(alloca.elem_type(), part as i64).map(Attr::of_type);
    Alloca::builder(rewriter).size(count).res(pointer).with_attribute(Alloca::key().elem_type(), element).create_value()
}

/// How many bytes past its base an address is, if its indices are attributes and none is negative. As in mlir-opt, a
/// constant operand counts once `canonicalize` has folded it in.
fn offset_of(gep: Gep<'_>) -> Option<u64> {
    let layout = &DataLayout::at(gep.op);
    let number = |index| if let Index::Constant(index) = index { u64::try_from(index).ok() } else { None };
    let mut indices = gep.indices().into_iter().map(number);
    let mut ty = Some(gep.elem_type()).filter(|_| is_pointer(gep.res().ty()))?;
    let mut offset = layout.footprint(ty)?.stride()?.checked_mul(indices.next().unwrap_or(Some(0))?)?;
    for index in indices {
        let (inner, step) = match array_parts(ty) {
            Some((element, _)) => (element, layout.footprint(element)?.stride()?.checked_mul(index?)?),
            None => members(layout, ty)?.get(usize::try_from(index?).ok()?).map(|field| (field.ty, field.offset))?,
        };
        (ty, offset) = (inner, offset.checked_add(step)?);
    }
    Some(offset)
}

/// The member that an address points into, and how far.
fn target(gep: Gep<'_>, members: &[Member]) -> Option<(usize, u64)> {
    let offset = offset_of(gep).filter(|&offset| offset < 1 << 28)?;
    let index = members.iter().position(|member| (member.offset..member.offset + member.size).contains(&offset))?;
    Some((index, offset - members[index].offset))
}

/// The markers behind a pointer, each ahead of its users, if all else that is done through it stays within so many
/// bytes from it.
fn markers_within(pointer: Value<'_>, bytes: u64) -> Option<Vec<OpId>> {
    let mut pending = vec![(pointer, Some(bytes))];
    let mut markers = Vec::new();
    let mut seen = FxHashSet::default();
    // What a marker gives, only markers may use.
    while let Some((pointer, bytes)) = pending.pop() {
        for user in pointer.users() {
            if let Some((gep, bytes)) = user.cast::<Gep>().zip(bytes) {
                pending.push((gep.res(), Some(bytes.checked_sub(offset_of(gep)?).filter(|&left| left > 0)?)));
            } else if !is_marker(user) {
                let transfer = Transfer::of(user, pointer).filter(|it| !matches!(it, Transfer::CopyOut(_)))?;
                require!(transfer.bytes(&DataLayout::at(user))? <= bytes?, "the access reaches past the slot");
            } else if seen.insert(user.id()) {
                markers.push(user.id());
                pending.extend(user.results().map(|result| (result, None)));
            }
        }
    }
    Some(markers)
}

pub(super) fn touched(op: Op<'_>, alloca: Op<'_>) -> Option<Vec<usize>> {
    let members = members_of(alloca)?;
    if let Some(gep) = op.cast::<Gep>() {
        let (index, offset) = target(gep, &members)?;
        return markers_within(gep.res(), members[index].size - offset).map(|_| vec![index]);
    }
    let transfer = Transfer::changeable(op, alloca.result(0))?;
    let layout = &DataLayout::at(op);
    let bytes = transfer.bytes(layout)?;
    let whole = layout.size(Alloca { op: alloca }.elem_type())?;
    let all = 0..members.len();
    match transfer {
        Transfer::Load(_) | Transfer::Store(_) => (bytes <= members.first()?.size).then(|| vec![0]),
        Transfer::CopyOut(_) => (bytes == whole).then(|| all.collect()),
        // Only the parts that something else touches need to be written.
        Transfer::Fill(_) => (bytes <= whole).then(Vec::new),
        Transfer::CopyIn(_) => (bytes == whole).then(Vec::new),
    }
}

pub(super) fn rewire(rewriter: &mut Rewriter<'_>, id: OpId, alloca: OpId, pointers: &[(usize, ValueId)]) {
    let op = rewriter.op(id);
    let alloca = rewriter.view::<Alloca>(alloca);
    let members = members_of(alloca.op).unwrap_or_default();
    let whole = alloca.elem_type();
    if let Some((address, (index, offset))) = op.cast::<Gep>().and_then(|gep| Some((gep, target(gep, &members)?))) {
        if address.elem_type() == Type::I8 {
            let theirs = self::members(&DataLayout::at(op).with_only_listed_integers(), whole).unwrap_or_default();
            if target(address, &theirs) != Some((index, offset)) {
                op.depart(&UNLISTED_INTEGER);
            }
        }
        let flags = address.no_wrap();
        let part = pointers[0].1;
        let markers = markers_within(address.res(), members[index].size - offset).unwrap_or_default();
        retire_markers(rewriter, markers.into_iter().map(|marker| (marker, &SLOTS)).collect());
        rewriter.at(id);
        let moved =
            if offset == 0 { part } else { gep(rewriter, Type::I8, part, &[Index::Constant(offset as i64)], flags) };
        return rewriter.replace_op(id, &[moved]);
    }
    let transfer = Transfer::of(op, alloca.res());
    let mut operands = op.operands().ids();
    let own = usize::from(matches!(transfer, Some(Transfer::Store(_) | Transfer::CopyOut(_))));
    if matches!(transfer, Some(Transfer::Load(_) | Transfer::Store(_))) {
        return rewriter.set_operand(id, own, pointers[0].1);
    }
    let length = transfer.and_then(|transfer| transfer.bytes(&DataLayout::at(op))).unwrap_or(0);
    let other = operands[1 - own];
    let def = op.def();
    let length_type = length_of(op).and_then(Attr::ty).unwrap_or(Type::I64);
    for &(index, pointer) in pointers.iter().filter(|(index, _)| members[*index].offset < length) {
        operands[own] = pointer;
        if !matches!(transfer, Some(Transfer::Fill(_))) {
            let indices = [0, index as i64].map(Index::Constant);
            operands[1 - own] = gep(rewriter, whole, other, &indices, NoWrap::NONE);
        }
        let bytes = Attr::integer(length_type, members[index].size.min(length - members[index].offset) as i64);
        let is_inline = operands.len() == 2;
        if !is_inline {
            operands[2] = constant(rewriter, bytes, length_type);
        }
        let builder = rewriter.build(def).operands(&operands).attr("isVolatile", Attr::bool(false));
        builder.attr("len", is_inline.then_some(bytes)).finish();
    }
    rewriter.erase_op(id);
}
