//! Addresses, stack slots, and accesses to memory.

use passlab_ir::{Op, Value};
use passlab_llvm::llvm::types::address_space;
use passlab_llvm::llvm::{Alloca, AtomicRmw, CmpXchg, Fence, Gep, Index, Load, Store};

use super::Writer;
use crate::constant::fold::Address;
use crate::constant::{Constant, no_wrap};
use crate::spelling::{AsMutString, flag, joined, keyword, number_of, put, quoted, string_of};

/// The scope and the orderings of an atomic access, each with a space ahead.
fn orderings(op: Op<'_>) -> String {
    let words = ["ordering", "success_ordering", "failure_ordering"].into_iter().filter_map(|name| keyword(op, name));
    let words = joined(words.filter(|word| word != "not_atomic"), " ");
    match string_of(op, "syncscope").filter(|scope| !scope.is_empty()) {
        _ if words.is_empty() => words,
        Some(scope) => format!(" syncscope({}) {words}", quoted(scope.as_bytes())),
        None => format!(" {words}"),
    }
}

impl Writer<'_, '_> {
    pub(super) fn gep(&mut self, gep: Gep<'_>) {
        let element = gep.elem_type();
        let flags = gep.no_wrap();
        let indices = gep.indices();
        let is_folded = self.fold(gep.op, &|this, operands| {
            let constant = |&index| match index {
                Index::Constant(index) => Some(Constant::integer(32, index)),
                Index::Value(value) => this.constant(gep.body().value(value)).cloned(),
            };
            let indices = &indices.iter().map(constant).collect::<Option<Vec<_>>>()?;
            let address = Address { element, base: &operands[0], indices, flags, result: gep.res().ty() };
            address.fold(&this.exporter.target, &this.exporter.printer)
        });
        if !is_folded {
            let mut text = format!("getelementptr {}{}, {}", no_wrap(flags), self.ty(element), self.typed(gep.base()));
            for &index in &indices {
                match index {
                    Index::Constant(index) => put!(text, ", i32 {index}"),
                    Index::Value(value) => put!(text, ", {}", self.typed(gep.body().value(value))),
                }
            }
            self.emit(gep.op, text);
        }
    }

    pub(super) fn alloca(&mut self, alloca: Alloca<'_>) {
        let ty = alloca.elem_type();
        let mut text = format!("alloca {}{}", flag(alloca.op, "inalloca", "inalloca "), self.ty(ty));
        if self.constant(alloca.size()) != Some(&Constant::integer(32, 1)) {
            put!(text, ", {}", self.typed(alloca.size()));
        }
        put!(text, "{}", alignment(alloca.op, self.exporter.target.alignments(ty).preferred));
        if let Some(space @ 1..) = address_space(alloca.res().ty()) {
            put!(text, ", addrspace({space})");
        }
        self.emit(alloca.op, text);
    }

    pub(super) fn access(&mut self, op: Op<'_>) {
        let orderings = orderings(op);
        if op.is(&Fence) {
            return self.emit(op, format!("fence{orderings}"));
        }
        let target = &self.exporter.target;
        let atomic = if orderings.is_empty() { "" } else { " atomic" };
        let volatile = flag(op, "volatile_", " volatile");
        let required = |value: Value<'_>| target.alignments(value.ty()).required;
        let whole = |value: Value<'_>| target.bits(value.ty()).div_ceil(8).next_power_of_two();
        let (start, natural) = match op {
            _ if op.is(&Load) => {
                (format!("load{atomic}{volatile} {},", self.ty(op.result(0).ty())), required(op.result(0)))
            }
            _ if op.is(&Store) => (format!("store{atomic}{volatile}"), required(op.operand(0))),
            _ if op.is(&CmpXchg) => (format!("cmpxchg{}{volatile}", flag(op, "weak", " weak")), whole(op.operand(1))),
            _ => (
                format!("atomicrmw{volatile} {}", keyword(op, "bin_op").unwrap_or_default()),
                whole(AtomicRmw { op }.val()),
            ),
        };
        self.emit(op, format!("{start} {}{orderings}{}", self.all_typed(op.operands()), alignment(op, natural)));
    }
}

fn alignment(op: Op<'_>, natural: u64) -> String {
    format!(", align {}", number_of(op, "alignment").filter(|&stated| stated > 0).unwrap_or(natural))
}
