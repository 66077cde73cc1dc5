//! The IR and the small passes that the tests share.

use std::sync::{Arc, Mutex};

use passlab::ir::{Op, Region};
use passlab::pass::{PassInfo, PassInstance};
use passlab::{Module, Pass, PassContext, PassManager, PassResult};

/// `@twice` has a common subexpression, and `@once` has none.
pub const TWO_FUNCTIONS: &str = "
    func.func @twice(%a: i32) -> (i32, i32) {
      %x = arith.muli %a, %a : i32
      %y = arith.muli %a, %a : i32
      return %x, %y : i32, i32
    }
    func.func @once(%a: i32) -> i32 {
      %x = arith.muli %a, %a : i32
      return %x : i32
    }";

pub fn module(text: &str) -> Module {
    passlab::parse(&passlab::registry().context, text).unwrap()
}

pub fn manager(pipeline: &str) -> PassManager {
    PassManager::parse(pipeline, passlab::registry()).unwrap()
}

/// Appends a nested pipeline of one pass.
pub fn add_on_functions(manager: &mut PassManager, name: &str, pass: impl Pass) {
    manager.nest("func.func").add_pass(PassInstance::of(PassInfo::unlisted(name), pass)).unwrap();
}

pub fn symbol<'a>(holder: Op<'a>, name: &str) -> Op<'a> {
    holder.regions().flat_map(Region::ops).find(|&op| name_of(op) == name).unwrap()
}

pub fn name_of(op: Op<'_>) -> &'static str {
    op.symbol_name().map_or("module", |name| name.as_str())
}

pub fn products(module: &Module) -> usize {
    module.op().walk_deep().filter(|op| op.name() == "arith.muli").count()
}

/// Leaves each function with no terminator.
pub fn erase_returns(cx: &mut PassContext) -> PassResult {
    let last = cx.op().region(0).ops().last().unwrap().id();
    cx.edit().erase_op(last);
    Ok(())
}

/// Lines that hooks and passes write, for a test to read.
#[derive(Clone, Default)]
pub struct Lines(Arc<Mutex<Vec<String>>>);

impl Lines {
    pub fn push(&self, line: String) {
        self.0.lock().unwrap().push(line);
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}
