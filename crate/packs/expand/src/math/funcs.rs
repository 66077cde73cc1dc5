//! `convert-math-to-funcs`: integer powers and counts of leading zeros as calls of functions that the pass writes.

use passlab_core::func::{self, Call, Func};
use passlab_core::math::{CountLeadingZeros, FPowI, IPowI};
use passlab_core::{arith, cf, scf};
use passlab_ir::{
    Attr, Body, ModuleEditor, Name, Op, OpDef, OpId, OpState, Position, Region, Rewriter, RuleKind, SymbolIndex,
    Traits, Type, Types, require,
};
use passlab_llvm::llvm::Linkage;
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Converted, Legality};
use passlab_structured::vector;
use rustc_hash::FxHashSet;

use super::lanes::{stays_scalable, unroll};
use super::routines::{self, Routine};
use crate::expansion::{EXPANDED, Expander, expand, expansion_into};

pass! {
    /// Replaces `math.ipowi` and `math.fpowi` by calls of functions that compute them.
    #[derive(Clone, Copy)]
    pub struct ConvertMathToFuncs: "convert-math-to-funcs" {
        /// Replace `math.ctlz` too.
        convert_ctlz: bool = false,
        /// Replace only a `math.fpowi` whose exponent has at least this many bits.
        min_width_of_fpowi_exponent: u32 = 1,
    }
    anchor: Anchor::op("builtin.module"),
    counters: [EXPANDED],
}

/// An op's function for one list of scalar types.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Instance {
    def: &'static OpDef,
    inputs: Types,
}

impl Instance {
    fn of(op: Op<'_>) -> Self {
        Self { def: op.def(), inputs: op.operands().map(|operand| operand.ty().element_or_self()).collect() }
    }

    fn name(&self) -> Name {
        let stem = format!("__mlir_{}_{}", self.def.name.replace('.', "_"), self.inputs[0]);
        Name::new(&if self.def == &FPowI { format!("{stem}_{}", self.inputs[1]) } else { stem })
    }

    fn routine(&self) -> Routine {
        match self.def {
            def if def == &IPowI => routines::integer_power,
            def if def == &FPowI => routines::float_power,
            _ => routines::leading_zeros,
        }
    }

    /// `index` has no fixed width.
    fn is_writable(&self) -> bool {
        !self.inputs.contains(&Type::INDEX)
    }
}

impl ConvertMathToFuncs {
    fn replaces(self, op: Op<'_>) -> bool {
        let is_wide = |power: FPowI<'_>| {
            power
                .operand(1)
                .ty()
                .element_or_self()
                .width()
                .is_some_and(|width| width >= self.min_width_of_fpowi_exponent)
        };
        let is_chosen = op.is(&IPowI)
            || op.cast().is_some_and(is_wide)
            || (op.is(&CountLeadingZeros) && self.convert_ctlz && Instance::of(op).is_writable());
        is_chosen && !stays_scalable(op)
    }

    /// Adds the functions that the ops of each symbol table need to the end of that table.
    fn define_functions(self, body: &mut Body) {
        let root = body.root();
        let mut seen = FxHashSet::default();
        let used = root.ops_in_symbol_scope().filter(|&op| self.replaces(op)).map(Instance::of);
        let used: Vec<_> = used.filter(|instance| instance.is_writable() && seen.insert(instance.clone())).collect();
        let tables = root.regions().flat_map(Region::ops).filter(|op| op.is_stub() && op.has(Traits::SYMBOL_TABLE));
        let tables: Vec<_> = tables.map(Op::id).collect();
        let mut index = SymbolIndex::default();
        for instance in used {
            define(&mut ModuleEditor::new(body, &mut index), &instance);
        }
        tables.into_iter().for_each(|table| self.define_functions(body.enter(table).0));
    }
}

impl Pass for ConvertMathToFuncs {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let options = *self;
        options.define_functions(cx.body_mut());
        let mut conversion =
            expansion_into(&[&arith::DIALECT, &cf::DIALECT, &func::DIALECT, &scf::DIALECT, &vector::DIALECT]);
        for (def, name) in
            [(&IPowI, "IPowIOpLowering"), (&FPowI, "FPowIOpLowering"), (&CountLeadingZeros, "CtlzOpLowering")]
        {
            if def != &CountLeadingZeros || self.convert_ctlz {
                conversion.target.op(def, Legality::dynamic(move |op| !options.replaces(op)));
                conversion.add(def, "VecOpToScalarOp", unroll).add(def, name, call);
            }
        }
        expand(cx, &conversion)
    }
}

/// A function from an earlier run of the pass serves again.
fn define(module: &mut ModuleEditor<'_>, instance: &Instance) -> Option<()> {
    let name = Some(instance.name()).filter(|&name| module.find(name).is_none())?;
    let table = module.body().root();
    let end = Position::End(table.region(0).entry()?.id());
    let location = table.location();
    let table = table.id();
    let mut state = OpState { location, ..OpState::new(&Func) }
        .with(Func::key().sym_name(), name)
        .with(Func::key().function_type(), Type::function(&instance.inputs, &instance.inputs[..1]))
        .with(Func::key().sym_visibility(), Name::new("private"));
    state.set("llvm.linkage", Attr::from(Linkage::LinkonceOdr));
    module.body().begin_rule(RuleKind::Step, "write the function", table);
    let function = module.add(state, end);
    let (body, function) = module.body().enter(function);
    let region = body.op(function).region(0).id();
    let rewriter = &mut Rewriter::new(body);
    let entry = rewriter.set_location(location).create_block(region, None, &instance.inputs);
    let arguments = rewriter.block(entry).arguments().ids();
    instance.routine()(rewriter.go_to(Position::End(entry)), region, &arguments);
    Some(())
}

fn call(expander: &mut Expander<'_>, op: OpId) -> Option<Converted> {
    let ty = expander.op(op).result(0).ty();
    let instance = Instance::of(expander.op(op));
    require!(!ty.is_shaped() && instance.is_writable(), "the operands are not scalars of a fixed width");
    let wanted = Type::function(&instance.inputs, &[ty]);
    let fits =
        expander.module()?.find(instance.name())?.cast::<Func>().is_some_and(|known| known.function_type() == wanted);
    require!(fits, "the module has another symbol of the function's name");
    let operands = expander.operands(op)?;
    Some(Call::builder(expander).callee(instance.name()).arguments(&operands).outputs(&[ty]).create_value().into())
}
