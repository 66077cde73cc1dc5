//! Reordering and merging the arguments and results of a function, and of its calls.

use passlab_core::func::{Call, Func, Return};
use passlab_core::function::{FUNCTION_TYPE, signature_of};
use passlab_ir::{Attr, Body, Name, Op, OpId, Rewriter, RuleKind, Type};

pub struct Rearrangement {
    /// For each new argument, the old one that it is.
    pub arguments: Vec<usize>,
    /// For each old argument, the new one that stands for it.
    pub successors: Vec<usize>,
    /// For each new result, the old one that it is.
    pub results: Vec<usize>,
}

fn picked<T: Copy>(list: &[T], positions: &[usize]) -> Vec<T> {
    positions.iter().map(|&at| list[at]).collect()
}

/// Each call of a function of this module, with the stub of the function that holds it.
pub fn calls_of(module: Op<'_>, name: Name) -> Vec<(OpId, OpId)> {
    let functions = module.regions().flat_map(|region| region.ops()).filter(|op| op.is(&Func));
    let calls = functions.flat_map(|caller| caller.contents().walk().map(move |op| (caller, op)));
    let calls = calls.filter(|(_, op)| op.cast::<Call>().is_some_and(|call| call.callee() == name));
    calls.map(|(caller, call)| (caller.id(), call.id())).collect()
}

impl Rearrangement {
    /// Keeps the first of each group of arguments for which a call passes one value.
    pub fn merging(call: Op<'_>) -> Self {
        let mut numbers = rustc_hash::FxHashMap::default();
        let mut arguments = Vec::new();
        let mut number = |(at, value)| {
            *numbers.entry(value).or_insert_with(|| {
                arguments.push(at);
                arguments.len() - 1
            })
        };
        let successors = call.operands().ids().into_iter().enumerate().map(&mut number).collect();
        Self { arguments, successors, results: (0..call.results().len()).collect() }
    }

    fn move_attributes(&self, body: &mut Body, op: OpId) {
        for (name, positions) in [("arg_attrs", &self.arguments), ("res_attrs", &self.results)] {
            let old = body.op(op).attr(name).and_then(Attr::as_array);
            if let Some(old) = old.filter(|old| positions.iter().all(|&at| at < old.len())) {
                body.set_attr(op, name, Some(Attr::array(&picked(old, positions))));
            }
        }
    }

    pub fn apply_to_function(&self, body: &mut Body) {
        let root = body.root().id();
        body.begin_rule(RuleKind::Step, "rearrange signature", root);
        let (inputs, results) = signature_of(body.root());
        let ty = Type::function(&picked(inputs, &self.arguments), &picked(results, &self.results));
        body.set_attr(root, FUNCTION_TYPE, Some(Attr::of_type(ty)));
        self.move_attributes(body, root);
        let Some(entry) = body.root().region(0).entry() else { return };
        let old = entry.arguments().ids();
        let entry = entry.id();
        let add = |kept| body.add_argument(entry, body.value(kept).ty(), body.value(kept).location());
        let new: Vec<_> = picked(&old, &self.arguments).into_iter().map(add).collect();
        old.iter().zip(&self.successors).for_each(|(&old, &at)| body.replace_all_uses(old, new[at]));
        let first_new = new.first().map_or(usize::MAX, |argument| argument.index());
        body.erase_arguments(entry, |argument| argument.id().index() < first_new);
        for exit in body.root().region(0).ops().filter(|op| op.is(&Return)).map(Op::id).collect::<Vec<_>>() {
            body.set_operands(exit, &picked(&body.op(exit).operands().ids(), &self.results));
        }
    }

    pub fn apply_to_call(&self, body: &mut Body, call: OpId) {
        body.begin_rule(RuleKind::Step, "rearrange call", call);
        let operands = picked(&body.op(call).operands().ids(), &self.arguments);
        let types = picked(&body.op(call).results().types(), &self.results);
        let mut rewriter = Rewriter::new(body);
        let new = rewriter.at(call).build_like(call).operands(&operands).results(&types).finish();
        let mut values = rewriter.op(new).results().ids();
        rewriter.op(new).results().zip(&self.results).for_each(|(value, &old)| values[old] = value.id());
        rewriter.replace_op(call, &values);
        self.move_attributes(body, new);
    }
}
