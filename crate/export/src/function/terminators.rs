//! The instructions that end a block.

use passlab_ir::{Attr, Op};
use passlab_llvm::llvm::{Br, CondBr, IndirectBr, Invoke, Resume, Return, Switch, Unreachable};

use super::Writer;
use crate::Exported;
use crate::constant::Constant;
use crate::mark::Mark;
use crate::module::refusal;
use crate::spelling::{AsMutString, joined, put};

impl Writer<'_, '_> {
    pub(super) fn terminator(&mut self, op: Op<'_>, successors: &[usize]) -> Exported {
        let labels: Vec<_> = successors.iter().map(|&node| format!("label {}", Mark::Local(node))).collect();
        let first = || self.typed(op.operand(0));
        let text = match op {
            _ if op.is(&Return) && op.operands().is_empty() => "ret void".into(),
            _ if op.is(&Return) => format!("ret {}", first()),
            _ if op.is(&Resume) => format!("resume {}", first()),
            _ if op.is(&Unreachable) => "unreachable".into(),
            _ if op.is(&Br) => format!("br {}", labels[0]),
            _ if op.is(&CondBr) => format!("br {}, {}, {}", first(), labels[0], labels[1]),
            _ if op.is(&IndirectBr) => format!("indirectbr {}, [{}]", first(), joined(&labels, ", ")),
            _ if op.is(&Switch) => self.switch(op, &labels),
            _ if op.is(&Invoke) => return self.call(op, &format!("\n          to {} unwind {}", labels[0], labels[1])),
            _ => return Err(refusal(op)),
        };
        self.emit(op, text);
        Ok(())
    }

    fn switch(&self, op: Op<'_>, labels: &[String]) -> String {
        let mut text = format!("switch {}, {} [", self.typed(op.operand(0)), labels[0]);
        if let Some(cases) = op.attr("case_values").and_then(Attr::as_dense) {
            for (index, label) in labels[1..].iter().enumerate() {
                put!(text, "\n    {}, {label}", self.exporter.printer.typed(&Constant::int(cases.int(index))));
            }
        }
        text + "\n  ]"
    }
}
