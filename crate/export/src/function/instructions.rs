//! Which instruction each op becomes, and those that compute with values.

use passlab_ir::{Op, OpDef, Type};
use passlab_llvm::llvm::types::{Struct, array_parts, is_float};
use passlab_llvm::llvm::{
    AShr, Add, AddrSpaceCast, Alloca, And, AtomicRmw, Bitcast, BlockTag, Call, CallIntrinsic, CmpXchg, DIALECT,
    ExtractElement, ExtractValue, FAdd, FCmp, FDiv, FMul, FNeg, FPExt, FPToSI, FPToUI, FPTrunc, FRem, FSub, Fence,
    Freeze, Gep, ICmp, InlineAsm, InsertElement, InsertValue, IntToPtr, LShr, Landingpad, Load, Mul, Or, Overflow,
    OverflowBits, PtrToInt, SDiv, SExt, SIToFP, SRem, Select, Shl, ShuffleVector, Store, Sub, Trunc, UDiv, UIToFP,
    URem, VaArg, XOr, ZExt,
};

use super::{Writer, is_constant};
use crate::Exported;
use crate::constant::{Constant, Kind, fold};
use crate::module::refusal;
use crate::spelling::{fast_math, flag, has, joined, keyword};
use crate::types::is_scalable;

static BINARY: [&OpDef; 18] = [
    &Add, &Sub, &Mul, &Shl, &UDiv, &SDiv, &LShr, &AShr, &URem, &SRem, &And, &Or, &XOr, &FAdd, &FSub, &FMul, &FDiv,
    &FRem,
];
static CASTS: [&OpDef; 13] = [
    &Bitcast,
    &AddrSpaceCast,
    &IntToPtr,
    &PtrToInt,
    &SExt,
    &ZExt,
    &Trunc,
    &SIToFP,
    &UIToFP,
    &FPToSI,
    &FPToUI,
    &FPExt,
    &FPTrunc,
];

fn mnemonic(op: Op<'_>) -> &'static str {
    &op.name()["llvm.".len()..]
}

/// Each with a space ahead.
fn flags(op: Op<'_>) -> String {
    let overflow = op.attr("overflowFlags").filter(|_| has(op, "overflowFlags"));
    let overflow = overflow.and_then(<OverflowBits as passlab_ir::PropertyKind>::read).unwrap_or(Overflow::NONE);
    let word = |wrap, word| if overflow.contains(wrap) { word } else { "" };
    let plain = [flag(op, "isExact", " exact"), flag(op, "isDisjoint", " disjoint"), flag(op, "nonNeg", " nneg")];
    let float = if has(op, "fastmathFlags") { fast_math(op) } else { String::new() };
    format!("{}{}{}{float}", word(Overflow::NUW, " nuw"), word(Overflow::NSW, " nsw"), plain.concat())
}

/// Whether a call or a selection that gives this type may have fast-math flags.
pub(super) fn holds_floats(ty: Type) -> bool {
    let is_floats = |ty: Type| is_float(ty.element_or_self());
    match (array_parts(ty), Struct::of(ty)) {
        (Some((element, _)), _) => Struct::of(element).is_none() && holds_floats(element),
        (_, Some(parts)) => {
            let fields = parts.fields();
            parts.name.is_none()
                && fields.first().is_some_and(|&first| is_floats(first) && fields.iter().all(|&it| it == first))
        }
        _ => is_floats(ty),
    }
}

impl Writer<'_, '_> {
    /// Writes an op that is no terminator.
    pub(super) fn write(&mut self, op: Op<'_>) -> Exported {
        let is_one_of = |defs: &[&OpDef]| defs.contains(&op.def());
        match op {
            _ if op.def().dialect != Some(&DIALECT) => return Err(refusal(op)),
            _ if is_constant(op) => self.constant_op(op)?,
            _ if is_one_of(&BINARY) => self.binary(op),
            _ if is_one_of(&CASTS) => self.cast(op),
            _ if is_one_of(&[&ICmp, &FCmp]) => self.compare(op),
            _ if is_one_of(&[&FNeg, &Select, &Freeze, &ExtractElement, &InsertElement]) => self.plain(op),
            _ if op.is(&ExtractValue) => self.extract(ExtractValue { op }),
            _ if op.is(&InsertValue) => self.insert(InsertValue { op }),
            _ if op.is(&ShuffleVector) => self.shuffle(ShuffleVector { op }),
            _ if op.is(&Gep) => self.gep(Gep { op }),
            _ if op.is(&Alloca) => self.alloca(Alloca { op }),
            _ if is_one_of(&[&Load, &Store, &AtomicRmw, &CmpXchg, &Fence]) => self.access(op),
            _ if op.is(&Call) => self.call(op, "")?,
            _ if op.is(&InlineAsm) => self.assembly(InlineAsm { op })?,
            _ if op.is(&CallIntrinsic) || op.name().starts_with("llvm.intr.") => self.intrinsic(op)?,
            _ if op.is(&VaArg) => {
                self.emit(op, format!("va_arg {}, {}", self.typed(op.operand(0)), self.ty(op.result(0).ty())))
            }
            _ if op.is(&Landingpad) => self.landingpad(op),
            _ if op.is(&BlockTag) => {}
            _ => return Err(refusal(op)),
        }
        self.exporter.check(op)
    }

    fn pair(&self, op: Op<'_>) -> String {
        format!("{}, {}", self.typed(op.operand(0)), self.bare(op.operand(1)))
    }

    fn binary(&mut self, op: Op<'_>) {
        let name = mnemonic(op);
        let flags = flags(op);
        if !self.fold(op, &|_, operands| fold::binary(name, &flags, operands, op.result(0).ty())) {
            self.emit(op, format!("{name}{flags} {}", self.pair(op)));
        }
    }

    fn compare(&mut self, op: Op<'_>) {
        let predicate = keyword(op, "predicate").unwrap_or_default();
        if !self.fold(op, &|_, operands| fold::compare(&predicate, operands, op.result(0).ty())) {
            self.emit(op, format!("{}{} {predicate} {}", mnemonic(op), flags(op), self.pair(op)));
        }
    }

    fn cast(&mut self, op: Op<'_>) {
        let name = mnemonic(op);
        let source = op.operand(0);
        let ty = op.result(0).ty();
        if self.ty(source.ty()) == self.ty(ty) {
            let same = self.operands.get(&source.id()).cloned();
            self.operands.extend(same.map(|same| (op.result(0).id(), same)));
        } else if !self.fold(op, &|this, operands| fold::cast(&this.exporter.target, name, operands, ty)) {
            self.emit(op, format!("{name}{} {} to {}", flags(op), self.typed(source), self.ty(ty)));
        }
    }

    /// An instruction that lists its operands, each with its type.
    fn plain(&mut self, op: Op<'_>) {
        let ty = op.result(0).ty();
        let fold = match op {
            _ if op.is(&FNeg) => fold::negate,
            _ if op.is(&Select) => fold::select,
            _ if op.is(&ExtractElement) => fold::extract_lane,
            _ if op.is(&InsertElement) => fold::insert_lane,
            _ => |_: &[Constant], _| None,
        };
        if !self.fold(op, &|_, operands| fold(operands, ty)) {
            let flags = if holds_floats(ty) { flags(op) } else { String::new() };
            self.emit(op, format!("{}{flags} {}", mnemonic(op), self.all_typed(op.operands())));
        }
    }

    fn extract(&mut self, extract: ExtractValue<'_>) {
        let position = extract.position();
        if !self.fold(extract.op, &|_, operands| fold::extract(&operands[0], position)) {
            self.emit(
                extract.op,
                format!("extractvalue {}, {}", self.typed(extract.container()), joined(position, ", ")),
            );
        }
    }

    fn insert(&mut self, insert: InsertValue<'_>) {
        let position = insert.position();
        let can_fold = self.constant(insert.container()).is_some_and(|whole| fold::can_insert(whole, position));
        let part = self.constant(insert.value()).filter(|_| can_fold).cloned();
        match part.and_then(|part| fold::insert(self.take_constant(insert.container())?, part, position)) {
            Some(whole) => self.bind(insert.op, whole),
            None => self.emit(
                insert.op,
                format!("insertvalue {}, {}", self.all_typed(insert.operands()), joined(position, ", ")),
            ),
        }
    }

    fn shuffle(&mut self, shuffle: ShuffleVector<'_>) {
        let ty = shuffle.res().ty();
        let mask = shuffle.mask();
        if self.fold(shuffle.op, &|_, operands| fold::shuffle(operands, mask, ty)) {
            return;
        }
        let lane =
            |&lane: &i64| if lane < 0 { Constant::new(Type::I32, Kind::Poison) } else { Constant::integer(32, lane) };
        let lanes = match mask {
            _ if mask.iter().all(|&lane| lane < 0) => "poison".into(),
            _ if mask.iter().all(|&lane| lane == 0) || is_scalable(ty) => "zeroinitializer".into(),
            _ => format!("<{}>", joined(mask.iter().map(|it| self.exporter.printer.typed(&lane(it))), ", ")),
        };
        let mask_type = self.ty(ty.with_element(Type::I32));
        self.emit(shuffle.op, format!("shufflevector {}, {mask_type} {lanes}", self.all_typed(shuffle.operands())));
    }

    fn landingpad(&mut self, op: Op<'_>) {
        let clause = |clause: passlab_ir::Value<'_>| {
            let kind = if array_parts(clause.ty()).is_some() { "filter" } else { "catch" };
            format!("\n          {kind} {}", self.typed(clause))
        };
        let clauses: String = op.operands().map(clause).collect();
        self.emit(
            op,
            format!("landingpad {}{}{clauses}", self.ty(op.result(0).ty()), flag(op, "cleanup", "\n          cleanup")),
        );
    }
}
