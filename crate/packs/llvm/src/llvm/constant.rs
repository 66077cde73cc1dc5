//! Constants, and the addresses of symbols and blocks.

use passlab_ir::{
    AnyAttr, Attr, AttrKind, FlatSymbolRef, Op, OpDef, OpState, Rewriter, SymbolTable, Type, ValueId, Verified, ensure,
};

use super::attrs::{BlockAddressAttr, BlockTagAttr, LocalEquivalent, PoisonValue, Record, UndefValue, ZeroValue};
use super::types::{
    ANY_TOKEN, COMPATIBLE, PTR, Struct, address_space, array, array_parts, has_zero, is_aggregate, is_compatible,
    is_pointer, is_scalable, is_target,
};
use super::{Alias, DIALECT, Func, Global, IFunc, Linkage};
use passlab_ir::op_families;

op_families! {
    pub(super) CONSTANT_OPS;

    each {
        traits: [PURE, CONSTANT_LIKE],
        format: "attr-dict `:` type($res)",
    }
    /// A number, a string, or an aggregate of numbers.
    Constant "llvm.mlir.constant" {
        results: [res: COMPATIBLE],
        properties: [value: AnyAttr],
        format: "`(` $value `)` attr-dict `:` type($res)",
        verify: verify_constant,
    }
    /// Any value at all, which may differ from use to use.
    Undef "llvm.mlir.undef" { results: [res: COMPATIBLE], constant: placeholder_value }
    /// The result of an op that went wrong.
    Poison "llvm.mlir.poison" { results: [res: COMPATIBLE], constant: placeholder_value }
    /// The value whose bits are all zero.
    Zero "llvm.mlir.zero" { results: [res: COMPATIBLE], constant: placeholder_value, verify: verify_zero }
    /// The empty token.
    NoneToken "llvm.mlir.none" { results: [res: ANY_TOKEN], traits: [PURE] }
    /// The address of a global or a function.
    AddressOf "llvm.mlir.addressof" {
        results: [res: PTR],
        properties: [global_name: FlatSymbolRef],
        format: "$global_name attr-dict `:` type($res)",
        verify_symbol_uses: verify_address,
    }
    /// The address of a function that does the same as another, and is in this shared object.
    DsoLocalEquivalent "llvm.dso_local_equivalent" {
        results: [res: PTR],
        properties: [function_name: FlatSymbolRef],
        format: "$function_name attr-dict `:` type($res)",
        constant: local_equivalent,
        verify_symbol_uses: verify_local_equivalent,
    }
    /// The address of the block that holds a tag.
    BlockAddress "llvm.blockaddress" {
        results: [res: PTR],
        properties: [block_addr: BlockAddressAttr],
        format: "$block_addr attr-dict `:` type($res)",
        verify_symbol_uses: verify_block_address,
    }

    each {}
    /// Names its block, for `llvm.blockaddress`.
    BlockTag "llvm.blocktag" { properties: [tag: BlockTagAttr], format: "$tag attr-dict" }
}

/// The constants that fit any type, and the attribute that stands for each.
static PLACEHOLDERS: [(&OpDef, &Record); 3] = [(&Undef, &UndefValue), (&Poison, &PoisonValue), (&Zero, &ZeroValue)];

fn placeholder_value(op: Op<'_>) -> Option<Attr> {
    PLACEHOLDERS.iter().find(|(def, _)| op.is(def)).map(|(_, record)| record.make(&[]))
}

pub(super) fn placeholder_op(value: Attr) -> Option<&'static OpDef> {
    PLACEHOLDERS.iter().find(|(_, record)| record.matches(value)).map(|&(def, _)| def)
}

fn local_equivalent(op: Op<'_>) -> Option<Attr> {
    Some(LocalEquivalent.make(&[op.property_slots()[0]?]))
}

pub(super) fn materialize(value: Attr, ty: Type) -> Option<OpState> {
    let is_literal = value.is_number() || value.is_elements();
    let def = match placeholder_op(value) {
        Some(def) => def,
        None if value.as_flat_symbol_ref().is_some() && is_pointer(ty) => &AddressOf,
        None if is_literal && value.ty() == Some(ty) && is_compatible(ty) => &Constant,
        None => return None,
    };
    let mut state = OpState::new(def);
    state.properties.fill(Some(value));
    state.result_types.push(ty);
    Some(state)
}

/// Creates an `llvm.mlir.constant`. The type may differ from the attribute's, as `i64` does from `index`.
pub fn constant(rewriter: &mut Rewriter<'_>, value: Attr, ty: Type) -> ValueId {
    Constant::builder(rewriter).value(value).res(ty).create_value()
}

fn verify_zero(op: Zero<'_>) -> Verified {
    ensure!(op, has_zero(op.res().ty()), "target extension type does not support zero-initializer");
    Ok(())
}

fn verify_constant(op: Constant<'_>) -> Verified {
    let value = op.value();
    let ty = op.res().ty();
    if let Some(text) = value.as_string() {
        let length = text.as_bytes().len();
        ensure!(
            op,
            ty == array(Type::I8, length as u64),
            "expected array type of {length} i8 elements for the string constant"
        );
        return Ok(());
    }
    if let Some(parts) = Struct::of(ty) {
        return verify_struct(op.op, value, &parts.fields());
    }
    ensure!(op, !is_target(ty), "does not support target extension type.");
    match value.kind() {
        AttrKind::Integer { .. } => ensure!(op, ty.is_integer(), "expected integer type"),
        AttrKind::Float(value) => verify_float(op.op, Type::float(value.kind()), ty)?,
        AttrKind::Array(elements) => {
            ensure!(op, array_parts(ty).is_some(), "expected array or struct type for array attribute");
            verify_array(op.op, elements, ty, 0)?;
        }
        _ if value.is_elements() => verify_elements(op.op, value, ty)?,
        _ => return Err(op.error("only supports integer, float, string or elements attributes")),
    }
    Ok(())
}

fn verify_struct(op: Op<'_>, value: Attr, fields: &[Type]) -> Verified {
    let values = value.as_array().ok_or_else(|| op.error("expected array attribute for struct type"))?;
    ensure!(op, values.len() == fields.len(), "expected array attribute of size {}", fields.len());
    for (index, (value, &ty)) in values.iter().zip(fields).enumerate() {
        let holds = ty.is_signless_integer_or_index() || ty.is_float();
        ensure!(op, holds, "expected struct element types to be floating point type or integer type");
        ensure!(op, value.is_number(), "expected element of array attribute to be floating point or integer");
        ensure!(op, value.ty() == Some(ty), "struct element at index {index} is of wrong type");
    }
    Ok(())
}

/// A float that LLVM lacks is held in an integer of its width.
fn verify_float(op: Op<'_>, given: Type, ty: Type) -> Verified {
    ensure!(op, given == ty || !ty.is_float(), "attribute and type have different float semantics");
    let width = given.width().unwrap_or(0);
    ensure!(op, !ty.is_integer() || ty.width() == Some(width), "expected integer type of width {width}");
    Ok(())
}

fn verify_elements(op: Op<'_>, value: Attr, ty: Type) -> Verified {
    let mut element = ty;
    let mut count = 1_u64;
    while let Some((inner, length)) = array_parts(element) {
        (element, count) = (inner, count.wrapping_mul(length));
    }
    if is_scalable(element) {
        ensure!(op, value.as_splat().is_some(), "scalable vector type requires a splat attribute");
        return Ok(());
    }
    ensure!(op, ty.is_vector() || array_parts(ty).is_some(), "expected vector or array type");
    let count = count.wrapping_mul(element.element_count().unwrap_or(1));
    let element = element.element_or_self();
    let given = value.ty().unwrap_or(ty);
    let found = given.element_count().unwrap_or(0);
    let given = given.element_or_self();
    ensure!(op, count == found, "type and attribute have a different number of elements: {count} vs. {found}");
    let holds = !given.is_integer() || element.is_integer();
    ensure!(op, holds, "expected integer element type for integer elements attribute");
    if given.is_float() { verify_float(op, given, element) } else { Ok(()) }
}

/// Arrays, to any depth, of structs.
fn verify_array(op: Op<'_>, elements: &[Attr], ty: Type, depth: usize) -> Verified {
    let Some((element, length)) = array_parts(ty) else { return Ok(()) };
    let found = elements.len();
    ensure!(
        op,
        found as u64 == length,
        "array attribute size does not match array type size in dimension {depth}: {found} vs. {length}"
    );
    let fields = Struct::of(element).map(|parts| parts.fields().len());
    ensure!(op, is_aggregate(element), "for array with an array attribute must have a struct element type");
    let spelled =
        elements.iter().enumerate().filter(|(_, value)| !ZeroValue.matches(**value) && !UndefValue.matches(**value));
    for (index, value) in spelled {
        let role = if fields.is_some() { "struct element" } else { "sub-array" };
        let subject = format_args!("nested attribute for {role} at index {index}");
        let inner = value
            .as_array()
            .ok_or_else(|| op.error(format_args!("{subject} must be a zero, or undef, or array attribute")))?;
        let found = inner.len();
        let wanted = fields.unwrap_or(inner.len());
        ensure!(
            op,
            found == wanted,
            "nested array attribute size for struct element at index {index} must match struct size: {found} vs. {wanted}"
        );
        verify_array(op, inner, element, depth + 1)?;
    }
    Ok(())
}

fn verify_address(op: AddressOf<'_>, table: &SymbolTable<'_>) -> Verified {
    let symbol = table.get(op.global_name()).filter(|symbol| [&Global, &Alias, &Func, &IFunc].contains(&symbol.def()));
    let Some(symbol) = symbol else {
        let kinds = "'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'";
        return Err(op.error(format_args!("must reference a global defined by {kinds}")));
    };
    let space = match symbol.cast::<Global>() {
        Some(global) => Some(global.addr_space() as u32),
        None if symbol.is(&Alias) => super::global::initial_type(symbol).and_then(address_space),
        None => None,
    };
    let holds = space.is_none() || space == address_space(op.res().ty());
    ensure!(op, holds, "pointer address space must match address space of the referenced global or alias");
    Ok(())
}

fn verify_local_equivalent(op: DsoLocalEquivalent<'_>, table: &SymbolTable<'_>) -> Verified {
    let symbol = table.get(op.function_name()).filter(|symbol| symbol.is(&Func) || symbol.is(&Alias));
    let symbol =
        symbol.ok_or_else(|| op.error("must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'"))?;
    let addresses = symbol.region(0).ops().filter(|_| symbol.is(&Alias)).filter_map(Op::cast::<AddressOf>);
    let mut aliased = addresses.filter_map(|address| table.get(address.global_name()));
    ensure!(op, !aliased.any(|it| it.is(&Global)), "must reference an alias to a function");
    let is_weak = symbol.attr("linkage") == Some(Linkage::ExternWeak.into());
    ensure!(op, !is_weak, "target function with 'extern_weak' linkage not allowed");
    Ok(())
}

fn verify_block_address(op: BlockAddress<'_>, table: &SymbolTable<'_>) -> Verified {
    let AttrKind::Dialect { parameters: &[function, tag], .. } = op.block_addr().kind() else { return Ok(()) };
    let function = table.resolve(function).filter(|symbol| symbol.is(&Func));
    let function = function.ok_or_else(|| op.error("must reference a function defined by 'llvm.func'"))?;
    let is_tagged = function.walk_deep().any(|inner| inner.is(&BlockTag) && inner.attr("tag") == Some(tag));
    ensure!(op, is_tagged, "expects an existing block label target in the referenced function");
    Ok(())
}
