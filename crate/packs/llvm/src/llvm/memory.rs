//! Stack slots, addresses, loads and stores.

use passlab_interfaces::stack::StackSlot;
use passlab_ir::text::{Delimiter, Directive, OpParser, OpPrinter, Parsed, ParsedSlot, PrintedSlot, list, separated};
use passlab_ir::{
    Attr, Effect, EffectKind, Effects, Folded, I32Array, I64Attr, Op, OpState, PropertyKind, Rewriter,
    SIGNLESS_INTEGER, StringAttr, Type, TypeAttr, UnitAttr, Value, ValueId, ValueIds, Verified, ensure, ops,
};

use super::attrs::{AccessGroups, AliasScopes, DereferenceableAttr, TbaaTags};
use super::types::{INTS, LOADABLE, PTR, PTRS, Struct, array_parts, fits_on_stack, is_float, is_pointer, member};
use super::{AtomicOrdering, DIALECT, NoWrap};

ops! {
    pub(super) MEMORY_OPS;

    /// Makes room on the stack for a number of values.
    Alloca "llvm.alloca" {
        operands: [size: SIGNLESS_INTEGER],
        results: [res: PTR],
        properties: [alignment: I64Attr[?], elem_type: TypeAttr, inalloca: UnitAttr[?]],
        effects: [Allocate(res)],
        parse: parse_alloca,
        print: print_alloca,
        verify: verify_alloca,
        interfaces: [StackSlot],
    }

    /// The address of an element or a field, reckoned from a pointer.
    Gep "llvm.getelementptr" {
        operands: [base: PTRS, dynamic_indices: INTS[*]],
        results: [res: PTRS],
        properties: [
            raw_indices as "rawConstantIndices": I32Array,
            elem_type: TypeAttr,
            no_wrap as "noWrapFlags": NoWrap = NoWrap::NONE,
        ],
        traits: [PURE],
        format: "`` custom<NoWrap>($noWrapFlags) $base `[` custom<Indices>($dynamic_indices, $rawConstantIndices) `]` \
                 attr-dict `:` functional-type(operands, results) `,` $elem_type",
        directives: [NO_WRAP, Directive { name: "Indices", parse: parse_indices, print: print_indices }],
        verify: verify_gep,
        folds: [zero_offset, constant_indices],
    }

    /// Reads from memory.
    Load "llvm.load" {
        operands: [addr: PTR],
        results: [res: LOADABLE],
        properties: [
            alignment: I64Attr[?], volatile as "volatile_": UnitAttr[?], nontemporal: UnitAttr[?],
            invariant: UnitAttr[?], invariant_group as "invariantGroup": UnitAttr[?],
            ordering: AtomicOrdering = AtomicOrdering::NotAtomic, syncscope: StringAttr[?],
            dereferenceable: DereferenceableAttr[?],
            access_groups: AccessGroups[?], alias_scopes: AliasScopes[?], noalias_scopes: AliasScopes[?], tbaa: TbaaTags[?],
        ],
        effects_of: access_effects,
        format: "(`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? \
                 (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? \
                 (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($addr) `->` type($res)",
        verify: verify_access,
    }

    /// Writes to memory.
    Store "llvm.store" {
        operands: [value: LOADABLE, addr: PTR],
        properties: [
            alignment: I64Attr[?], volatile as "volatile_": UnitAttr[?], nontemporal: UnitAttr[?],
            invariant_group as "invariantGroup": UnitAttr[?],
            ordering: AtomicOrdering = AtomicOrdering::NotAtomic, syncscope: StringAttr[?],
            access_groups: AccessGroups[?], alias_scopes: AliasScopes[?], noalias_scopes: AliasScopes[?], tbaa: TbaaTags[?],
        ],
        effects_of: access_effects,
        format: "(`volatile` $volatile_^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? \
                 (`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` type($addr)",
        verify: verify_access,
    }
}

fn parse_alloca(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    if parser.take("inalloca") {
        state.set_property(Alloca::key().inalloca(), ());
    }
    let size = parser.operand()?;
    parser.expect("x")?;
    state.set_property(Alloca::key().elem_type(), parser.ty()?);
    parser.attr_dict(state)?;
    parser.expect(":")?;
    let position = parser.position();
    let ty = parser.ty()?;
    match state.get("alignment").map(Attr::as_i64) {
        Some(None) => return Err(parser.error_at(parser.name_position(), &"expected integer alignment")),
        Some(Some(0)) => state.properties[0] = None,
        _ => {}
    }
    let Some((&[input], &[result])) = ty.signature() else {
        return Err(parser.error_at(position, &"expected trailing function type with one argument and one result"));
    };
    state.operands.push(parser.resolve(size, input)?);
    state.result_types.push(result);
    Ok(())
}

fn print_alloca(printer: &mut dyn OpPrinter, op: Alloca<'_>) {
    printer.text(if op.inalloca().is_some() { " inalloca " } else { " " });
    printer.value(op.size());
    printer.text(" x ");
    printer.ty(op.elem_type());
    printer.attr_dict(op.op, &["alignment", "elem_type", "inalloca"][usize::from(op.alignment() != Some(0))..]);
    printer.text(" : ");
    printer.functional_type(&[op.size().ty()], &[op.res().ty()]);
}

/// Stands among the constant indices for the next of the dynamic ones.
const DYNAMIC_INDEX: i64 = i32::MIN as i64;

/// A constant index has 29 bits.
fn fits_as_constant(index: i64) -> bool {
    (-(1 << 28)..1 << 28).contains(&index)
}

/// An index of `llvm.getelementptr`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Index {
    Constant(i64),
    Value(ValueId),
}

impl Gep<'_> {
    pub fn indices(self) -> Vec<Index> {
        let mut dynamic = self.dynamic_indices().map(|value| Index::Value(value.id()));
        let each = |&raw: &i64| if raw == DYNAMIC_INDEX { dynamic.next() } else { Some(Index::Constant(raw)) };
        self.raw_indices().iter().filter_map(each).collect()
    }
}

/// The operands and the raw constant indices of an `llvm.getelementptr`.
fn encode(base: ValueId, indices: &[Index]) -> (ValueIds, Attr) {
    let mut operands = ValueIds::from_slice(&[base]);
    let raw = indices.iter().map(|&index| match index {
        Index::Constant(index) => index,
        Index::Value(value) => (operands.push(value), DYNAMIC_INDEX).1,
    });
    let raw = Attr::int_array(Type::I32, &raw.collect::<Vec<_>>());
    (operands, raw)
}

/// Creates an `llvm.getelementptr` whose result is like its base, or a vector of that if an index is a vector.
pub fn gep(rewriter: &mut Rewriter<'_>, element: Type, base: ValueId, indices: &[Index], flags: NoWrap) -> ValueId {
    let (operands, raw) = encode(base, indices);
    let ty = rewriter.value(base).ty();
    let lanes = operands.iter().map(|&operand| rewriter.value(operand).ty()).find(|ty| ty.is_vector());
    let ty = lanes.map_or(ty, |lanes| lanes.with_element(ty.element_or_self()));
    Gep::builder(rewriter)
        .base(operands[0])
        .dynamic_indices(&operands[1..])
        .elem_type(element)
        .no_wrap(flags)
        .res(ty)
        .with_attribute(Gep::key().raw_indices(), raw)
        .create_value()
}

const NO_WRAP: Directive = Directive {
    name: "NoWrap",
    parse: |parser, slots| {
        if NoWrap.cases.iter().any(|case| parser.sees(case.0)) {
            slots[0].attr = Some(parser.property(NoWrap::CONSTRAINT)?);
        }
        Ok(())
    },
    print: |printer, _, slots| {
        if let Some(bits @ 1..) = slots[0].attr.and_then(|flags| NoWrap.value(flags)) {
            write!(printer, " {}", NoWrap.spell(bits));
        }
    },
};

fn parse_indices(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    let raw = list(parser, Delimiter::None, |parser| match parser.take_integer()? {
        Some(index) if index > DYNAMIC_INDEX && index <= i32::MAX.into() => Ok(index),
        Some(_) => Err(parser.error(&"integer value too large")),
        None => parser.operand().map(|operand| (slots[0].operands.push(operand), DYNAMIC_INDEX).1),
    })?;
    slots[1].attr = Some(Attr::int_array(Type::I32, &raw));
    Ok(())
}

fn print_indices(printer: &mut dyn OpPrinter, op: Op<'_>, _: &[PrintedSlot<'_>]) {
    separated(printer, Gep { op }.indices(), |printer, index| match index {
        Index::Constant(index) => write!(printer, "{index}"),
        Index::Value(value) => printer.value(op.body().value(value)),
    });
}

fn verify_gep(op: Gep<'_>) -> Verified {
    let holds = op.raw_indices().iter().filter(|&&raw| raw == DYNAMIC_INDEX).count() == op.dynamic_indices().len();
    ensure!(op, holds, "expected as many dynamic indices as specified in 'rawConstantIndices'");
    ensure!(op, op.no_wrap() != NoWrap::INBOUNDS_FLAG, "'inbounds_flag' cannot be used directly.");
    let mut ty = op.elem_type();
    for (at, &index) in op.raw_indices().iter().enumerate().skip(1) {
        ty = match Struct::of(ty) {
            Some(_) => {
                ensure!(op, index != DYNAMIC_INDEX, "expected index {at} indexing a struct to be constant");
                member(ty, index)
                    .ok_or_else(|| op.error(format_args!("index {at} indexing a struct is out of bounds")))?
            }
            None => {
                let element = array_parts(ty).map(|parts| parts.0).or(ty.element().filter(|_| ty.is_vector()));
                element.ok_or_else(|| op.error(format_args!("type '{ty}' cannot be indexed (index #{at})")))?
            }
        };
    }
    Ok(())
}

fn constant_index(op: Gep<'_>, index: Index) -> Option<i64> {
    match index {
        Index::Constant(index) => Some(index),
        Index::Value(value) => op.body().value(value).constant_i64(),
    }
}

fn zero_offset(op: Gep<'_>) -> Option<Value<'_>> {
    let is_single = op.raw_indices().len() == 1 && op.base().ty() == op.res().ty();
    (is_single && constant_index(op, op.indices()[0])? == 0).then(|| op.base())
}

fn constant_indices(op: Gep<'_>) -> Option<Folded> {
    op.dynamic_indices().filter_map(Value::constant_i64).find(|&index| fits_as_constant(index))?;
    let known =
        |index| constant_index(op, index).filter(|&value| fits_as_constant(value)).map_or(index, Index::Constant);
    let (operands, raw) = encode(op.base().id(), &op.indices().into_iter().map(known).collect::<Vec<_>>());
    Some(Folded::in_place(move |body, op| {
        body.set_operands(op, &operands);
        body.set_attr(op, &Gep::key().raw_indices(), Some(raw));
    }))
}

fn ordering_of(op: Op<'_>) -> AtomicOrdering {
    op.attr("ordering").and_then(AtomicOrdering::read).unwrap_or(AtomicOrdering::NotAtomic)
}

/// An access that is volatile, or ordered with those of other threads, may touch any memory.
fn access_effects(op: Op<'_>) -> Option<Effects<'_>> {
    let kind = if op.is(&Load) { EffectKind::Read } else { EffectKind::Write };
    let mut effects = Effects::from_slice(&[Effect { kind, on: op.operands().next_back() }]);
    if op.attr("volatile_").is_some() || ordering_of(op) > AtomicOrdering::Unordered {
        effects.extend([EffectKind::Write, EffectKind::Read].map(|kind| Effect { kind, on: None }));
    }
    Some(effects)
}

/// Whether the hardware can read or write a value of this type in one go.
pub(super) fn is_atomic_type(ty: Type) -> bool {
    let has_whole_size = ty.width().is_none_or(|width| width >= 8 && width.is_power_of_two());
    (ty.is_integer() || is_float(ty) || is_pointer(ty)) && has_whole_size
}

fn verify_alloca(op: Alloca<'_>) -> Verified {
    ensure!(op, fits_on_stack(op.elem_type()), "this target extension type cannot be used in alloca");
    Ok(())
}

pub(super) fn verify_dereferenceable(op: Op<'_>) -> Verified {
    let holds = op.attr("dereferenceable").is_none() || is_pointer(op.result(0).ty());
    ensure!(op, holds, "expected op to return a single LLVM pointer type");
    Ok(())
}

fn verify_access(op: Op<'_>) -> Verified {
    op.is(&Load).then(|| verify_dereferenceable(op)).transpose()?;
    let ordering = ordering_of(op);
    if ordering == AtomicOrdering::NotAtomic {
        ensure!(op, op.attr("syncscope").is_none(), "expected syncscope to be null for non-atomic access");
        return Ok(());
    }
    let (ty, unsuited) = match op.is(&Load) {
        true => (op.result(0).ty(), AtomicOrdering::Release),
        false => (op.operand(0).ty(), AtomicOrdering::Acquire),
    };
    ensure!(op, is_atomic_type(ty), "unsupported type '{ty}' for atomic access");
    let is_supported = ordering != unsuited && ordering != AtomicOrdering::AcqRel;
    ensure!(op, is_supported, "unsupported ordering '{}'", AtomicOrdering.spell(ordering as u64));
    ensure!(op, op.attr("alignment").is_some(), "expected alignment for atomic access");
    Ok(())
}
