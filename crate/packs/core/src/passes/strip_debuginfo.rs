//! `strip-debuginfo`: forgets every location.

use passlab_ir::{Block, Body, Location, Region, Value};
use passlab_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Replaces the location of every op and block argument with an unknown one.
    pub struct StripDebugInfo: "strip-debuginfo" {}
}

impl Pass for StripDebugInfo {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        strip(cx.body_mut());
        Ok(())
    }
}

fn strip(body: &mut Body) {
    let own_ops = body.root().walk().filter(|op| !op.is_stub());
    let mut ops = Vec::new();
    let mut arguments = Vec::new();
    for op in own_ops {
        ops.extend((op.location() != Location::UNKNOWN).then_some(op.id()));
        let own_arguments = op.regions().flat_map(Region::blocks).flat_map(Block::arguments);
        arguments.extend(own_arguments.filter(|argument| argument.location() != Location::UNKNOWN).map(Value::id));
    }
    ops.into_iter().for_each(|op| body.set_location(op, Location::UNKNOWN));
    arguments.into_iter().for_each(|argument| body.set_argument_location(argument, Location::UNKNOWN));
    body.nested_bodies_mut(body.root().id()).into_iter().for_each(strip);
}
