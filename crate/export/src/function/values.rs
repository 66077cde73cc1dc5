//! The ops that become no instruction: constants, and those that fold to one.

use passlab_ir::{Op, Value};
use passlab_llvm::llvm::attrs::BlockName;
use passlab_llvm::llvm::{self, AddressOf, BlockAddress, DsoLocalEquivalent, NoneToken, Poison, Undef, Zero};

use super::{Operand, Writer};
use crate::Exported;
use crate::constant::{Constant, Kind};
use crate::mark::Mark;
use crate::module::refusal;
use crate::spelling::named;

/// The target types that have a zero in MLIR alone.
const WITHOUT_ZERO: [&str; 2] = ["target(\"spirv.Image\"", "target(\"spirv.SignedImage\""];

pub fn is_constant(op: Op<'_>) -> bool {
    [&llvm::Constant, &Undef, &Poison, &Zero, &NoneToken, &AddressOf, &DsoLocalEquivalent, &BlockAddress]
        .contains(&op.def())
}

impl Writer<'_, '_> {
    pub(super) fn constant_op(&mut self, op: Op<'_>) -> Exported {
        let ty = op.result(0).ty();
        let constant = match op.cast::<llvm::Constant>() {
            Some(literal) => self.exporter.literal(op, literal.value(), ty)?,
            None if op.is(&Undef) => Constant::new(ty, Kind::Undef),
            None if op.is(&Poison) => Constant::new(ty, Kind::Poison),
            None if op.is(&Zero) && WITHOUT_ZERO.iter().any(|name| self.ty(ty).starts_with(name)) => {
                return Err(op.plain_error(format_args!("LLVM has no zero of the type '{ty}'")));
            }
            None if op.is(&Zero) || op.is(&NoneToken) => Constant::zero(ty),
            None => self.address(op).ok_or_else(|| refusal(op))?,
        };
        self.bind(op, constant);
        Ok(())
    }

    fn address(&mut self, op: Op<'_>) -> Option<Constant> {
        let ty = op.result(0).ty();
        if let Some(address) = op.cast::<AddressOf>() {
            return self.exporter.address_of(address.global_name(), Some(ty));
        }
        let text = match op.cast::<DsoLocalEquivalent>() {
            Some(local) => format!("dso_local_equivalent {}", named('@', local.function_name())),
            None => {
                let block = op.attr("block_addr")?;
                let function = BlockName.get(block, "function")?.as_flat_symbol_ref()?;
                let (index, _) = *self.exporter.tagged_block(function, BlockName.get(block, "tag")?);
                format!("blockaddress({}, {})", named('@', function), Mark::TaggedBlock(index))
            }
        };
        Some(Constant::new(ty, Kind::Opaque(text.into())))
    }

    pub(super) fn bind(&mut self, op: Op<'_>, constant: Constant) {
        self.operands.insert(op.result(0).id(), Operand::Constant(constant));
    }

    /// Lets an op's result be a constant, if its operands are and `fold` gives one. Tells whether that was so.
    pub(super) fn fold(&mut self, op: Op<'_>, fold: &dyn Fn(&Self, &[Constant]) -> Option<Constant>) -> bool {
        let operands: Option<Vec<_>> = op.operands().map(|operand| self.constant(operand).cloned()).collect();
        operands.and_then(|operands| fold(self, &operands)).map(|constant| self.bind(op, constant)).is_some()
    }

    /// The constant of a value, which is forgotten if this is its one use.
    pub(super) fn take_constant(&mut self, value: Value<'_>) -> Option<Constant> {
        let constant = self.constant(value)?.clone();
        if value.has_one_use() {
            self.operands.remove(&value.id());
        }
        Some(constant)
    }
}
