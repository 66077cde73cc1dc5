//! `symbol-privatize`: hides symbols, so that other passes may change or drop them.

use passlab_ir::{Attr, Op, Region, SYMBOL_VISIBILITY, Traits, Visibility};
use passlab_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Makes the symbols directly inside the op private.
    pub struct SymbolPrivatize: "symbol-privatize" {
        /// The symbols to leave as they are.
        exclude: Vec<String>,
    }
    counters: [("num-privatized", "Number of symbols made private")],
}

impl Pass for SymbolPrivatize {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let is_excluded =
            |op: Op<'_>| op.symbol_name().is_some_and(|name| self.exclude.iter().any(|kept| *kept == *name));
        let is_visible =
            |op: Op<'_>| op.has(Traits::SYMBOL) && op.symbol_name().is_some() && op.visibility() != Visibility::Private;
        let symbols = cx.op().regions().flat_map(Region::ops).filter(|&op| is_visible(op) && !is_excluded(op));
        let symbols: Vec<_> = symbols.map(Op::id).collect();
        cx.count("num-privatized", symbols.len());
        for symbol in symbols {
            cx.body_mut().set_attr(symbol, SYMBOL_VISIBILITY, Some(Attr::string("private")));
        }
        Ok(())
    }
}
