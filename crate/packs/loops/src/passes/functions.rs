//! Running a rewrite that needs the alias analysis, from a pass that may be anchored above the functions.

use passlab_core::bodies::for_each_body;
use passlab_interfaces::alias::{Aliases, ArgumentAliases, CallAliases};
use passlab_ir::{Body, BodyId, Op, Traits};
use passlab_pass::PassContext;
use rustc_hash::FxHashMap;

/// How the arguments of each function under a pass's op may overlap.
pub struct FunctionAliases(FxHashMap<BodyId, ArgumentAliases>);

impl FunctionAliases {
    /// The pass's `survey` should give the [`CallAliases`], for when its op is a function.
    pub fn of(cx: &PassContext) -> Self {
        let mut all = FxHashMap::default();
        if !cx.op().has(Traits::SYMBOL_TABLE) {
            all.insert(cx.op().body().id(), ArgumentAliases::of_pass(cx));
        }
        for module in cx.op().walk_deep().filter(|op| op.has(Traits::SYMBOL_TABLE)).map(Op::contents) {
            let calls = CallAliases::of(module);
            let functions = module.regions().flat_map(|region| region.ops()).filter(|op| op.is_stub());
            all.extend(functions.map(|op| (op.contents().body().id(), calls.of_function(op))));
        }
        Self(all)
    }

    pub fn in_body(&self, body: &Body) -> Aliases {
        Aliases::new(self.0.get(&body.id()).cloned().unwrap_or_else(|| ArgumentAliases::unknown(body.root())))
    }
}

pub fn for_each_body_with_aliases(cx: &mut PassContext, rewrite: &(dyn Fn(&mut Body, &Aliases) + Sync)) {
    let functions = FunctionAliases::of(cx);
    for_each_body(cx, &|body| {
        let aliases = functions.in_body(body);
        rewrite(body, &aliases);
        [0, 0]
    });
}
