//! `llvm-request-c-wrappers`: marks functions, so that their lowering adds a wrapper which C can call.

use passlab_ir::Attr;
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};

pass! {
    /// Asks `convert-func-to-llvm` for a C wrapper of the function.
    pub struct LLVMRequestCWrappersPass: "llvm-request-c-wrappers" {}
    anchor: Anchor::op("func.func"),
}

impl Pass for LLVMRequestCWrappersPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let function = cx.op().id();
        cx.body_mut().set_attr(function, "llvm.emit_c_interface", Some(Attr::UNIT));
        Ok(())
    }
}
