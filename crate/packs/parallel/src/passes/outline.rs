//! `gpu-kernel-outlining`: the body of each `gpu.launch` becomes a kernel in a `gpu.module`.
//!
//! The kernel takes the values that the body used from outside, and asks for its ids with ops. Its module gets a copy of
//! each symbol that it needs.

use std::sync::Arc;

use passlab_core::dlti;
use passlab_core::memref::{GetGlobal, Global};
use passlab_ir::{
    Attr, AttrKind, BlockId, Body, Departure, Diagnostic, Location, Mapping, Name, Op, OpDef, OpId, OpState, Position,
    Rewriter, RuleKind, SYMBOL_NAME, Traits, Type, Types, Value, ValueId, ValueIds, Values,
};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::gpu::{
    BlockDim, BlockId as BlockIdOp, CONTAINER_MODULE, ClusterDim, ClusterId, Dimension, Func, GridDim, KERNEL, Launch,
    LaunchFunc, ModuleOp, Return, Terminator, ThreadId, WORKGROUP_COUNT,
};

pass! {
    /// Moves the body of each `gpu.launch` into a kernel in a `gpu.module`, and launches that by its name.
    pub struct GpuKernelOutliningPass: "gpu-kernel-outlining" {
        /// A `#dlti.dl_spec` for each module that gets a kernel.
        data_layout_str: String = "",
    }
    anchor: Anchor::op("builtin.module"),
    counters: [("num-outlined", "Kernels that were outlined")],
}

impl Pass for GpuKernelOutliningPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let layout = match self.data_layout_str.as_str() {
            "" => None,
            text => {
                let spec = passlab_syntax::parse_attr(cx.context(), text).ok();
                let message = format_args!("data-layout-str is not a #dlti.dl_spec: {text}");
                let spec = spec.filter(|spec| spec.parameters_of(&dlti::SPEC).is_some());
                Some(spec.ok_or_else(|| cx.fail(Diagnostic::error(cx.op().location(), message)))?)
            }
        };
        let tables = cx.op().region(0).ops().filter(|op| op.has(Traits::SYMBOL_TABLE) && op.symbol_name().is_some());
        if let Some(launch) = tables.flat_map(Op::walk_deep).find(|op| op.is(&Launch)) {
            return Err(cx.fail(launch.error("cannot be outlined from a nested module; run the pass on that module")));
        }
        let body = cx.body_mut();
        let named = body.root().region(0).ops().filter_map(|op| Some((op.symbol_name()?, op.id())));
        let hosts: Vec<_> = named.collect();
        let symbols = hosts.iter().copied().collect();
        let mut outliner = Outliner { symbols, host_variables: host_variables(body.root()), numbered: 0, layout, body };
        let mut outlined = 0;
        for (name, host) in hosts {
            outlined += outliner.outline_from(host, name);
        }
        if outlined > 0 {
            let root = body.root().id();
            body.set_attr(root, CONTAINER_MODULE, Some(Attr::UNIT));
        }
        cx.count("num-outlined", outlined);
        Ok(())
    }
}

/// The values from outside that the ops in the region of a launch, or of another op, use. Inner ops count first.
pub fn captured_values(launch: Op<'_>) -> Vec<Value<'_>> {
    let mut seen = FxHashSet::default();
    let used = launch.region(0).walk_post_order().flat_map(Op::operands);
    used.filter(|value| seen.insert(value.id()) && !value.is_defined_inside(launch)).collect()
}

static COPIED_GLOBAL: Departure = Departure {
    name: "gpu-copied-global",
    reference: "mlir-opt gives each kernel its own copy of a global that may change, and that other code uses too",
};

/// The globals in ordinary memory that may change, and that are used in more than one launch or function.
fn host_variables(module: Op<'_>) -> FxHashSet<Name> {
    let globals = module.region(0).ops().filter_map(Op::cast::<Global>).filter(|global| global.is_constant().is_none());
    let variables: FxHashSet<_> = globals.map(Global::sym_name).collect();
    let uses = module.ops_in_symbol_scope().filter_map(Op::cast::<GetGlobal>);
    let mut first_users = FxHashMap::default();
    let is_shared = |get: &GetGlobal<'_>| {
        let user = get.enclosing::<Launch>().map_or(get.body().root(), |launch| launch.op).reference();
        get.result().ty().memory_space().is_none() && *first_users.entry(get.global()).or_insert(user) != user
    };
    uses.filter(|get| variables.contains(&get.global())).filter(is_shared).map(GetGlobal::global).collect()
}

struct Outliner<'a> {
    /// That of the module.
    body: &'a mut Body,
    symbols: FxHashMap<Name, OpId>,
    host_variables: FxHashSet<Name>,
    /// How many numbered names were tried.
    numbered: usize,
    layout: Option<Attr>,
}

/// The first free one of `stem`, `stem_0` and so on, where `numbered` is the next number to try.
fn unused_name(symbols: &FxHashMap<Name, OpId>, stem: Name, numbered: &mut usize) -> Name {
    let mut name = stem;
    while symbols.contains_key(&name) {
        name = Name::new(&format!("{stem}_{numbered}"));
        *numbered += 1;
    }
    name
}

impl Outliner<'_> {
    /// Outlines the launches in one symbol of the module, and tells how many there were.
    fn outline_from(&mut self, host: OpId, host_name: Name) -> usize {
        let contents = self.body.op(host).contents();
        let launches: Vec<_> = contents.walk_post_order().filter(|op| op.is(&Launch)).map(Op::id).collect();
        let mut previous = host;
        for &launch in &launches {
            self.pass_host_variables(host, launch);
            let launch_view = self.body.op(host).contents().body().view::<Launch>(launch);
            let kernel_name = launch_view.function().unwrap_or_else(|| Name::new(&format!("{host_name}_kernel")));
            let module_name = launch_view.module();
            let captured = captured_values(launch_view.op);
            let arguments: ValueIds = captured.iter().map(|value| value.id()).collect();
            let kernel = build_kernel(launch_view, &captured);
            let location = launch_view.location();

            self.body.begin_rule(RuleKind::Step, "add the kernel", host);
            let named = module_name.and_then(|name| self.symbols.get(&name).copied());
            let module = named.filter(|&op| self.body.op(op).is(&ModuleOp)).unwrap_or_else(|| {
                previous = self.add_module(module_name.unwrap_or(kernel_name), location, previous);
                previous
            });
            let kernel_name = self.add_kernel(module, kernel, kernel_name);
            let root = self.body.op(module).symbol_name().unwrap_or(kernel_name);
            let reference = Attr::new(AttrKind::SymbolRef { root, nested: &[kernel_name] });
            let (host_body, _) = self.body.enter(host);
            host_body.begin_rule(RuleKind::Step, "launch the kernel", launch);
            launch_by_name(Rewriter::new(host_body).at(launch), launch, reference, &arguments);
        }
        launches.len()
    }

    /// Has the host look those globals up, so that the kernel gets them as arguments.
    fn pass_host_variables(&mut self, host: OpId, launch: OpId) {
        let (body, _) = self.body.enter(host);
        let uses = body.op(launch).walk().filter_map(Op::cast::<GetGlobal>);
        let uses: Vec<_> = uses.filter(|get| self.host_variables.contains(&get.global())).map(|get| get.id()).collect();
        for get in uses {
            body.begin_rule(RuleKind::Step, "pass the global", get);
            body.op(get).depart(&COPIED_GLOBAL);
            Rewriter::new(body).move_op(get, Position::Before(launch));
        }
    }

    fn add_module(&mut self, stem: Name, location: Location, previous: OpId) -> OpId {
        let name = unused_name(&self.symbols, stem, &mut self.numbered);
        let region = self.body.create_region();
        let block = self.body.create_block();
        self.body.place_block(block, region, None);
        let state = OpState { regions: [region][..].into(), location, ..OpState::new(&ModuleOp) };
        let module = self.body.create_op(state.with(ModuleOp::key().sym_name(), name));
        self.body.place_op(module, Position::After(previous));
        self.symbols.insert(name, module);
        module
    }

    /// Adds a kernel and the symbols that it needs to a module, and gives its name there.
    fn add_kernel(&mut self, module: OpId, mut kernel: Body, stem: Name) -> Name {
        let present = self.body.op(module).contents().region(0).ops();
        let mut present: FxHashMap<_, _> = present.filter_map(|op| Some((op.symbol_name()?, op.id()))).collect();
        let name = unused_name(&present, stem, &mut 0);
        kernel.set_attr(kernel.root().id(), SYMBOL_NAME, Some(Attr::string(name)));
        present.insert(name, module);

        let mut needed = Vec::new();
        let mut pending = vec![kernel.root()];
        while let Some(user) = pending.pop() {
            for inner in user.ops_in_symbol_scope() {
                inner.for_each_symbol_ref(&mut |reference| {
                    let leaf = reference.as_symbol_ref().map(|(root, nested)| nested.last().copied().unwrap_or(root));
                    let found = leaf.and_then(|leaf| Some((leaf, *self.symbols.get(&leaf)?)));
                    if let Some((leaf, symbol)) = found.filter(|&(_, symbol)| !self.body.op(symbol).is(&ModuleOp))
                        && present.insert(leaf, symbol).is_none()
                    {
                        needed.push(symbol);
                        pending.push(self.body.op(symbol));
                    }
                });
            }
        }
        // The copies wait in a body of their own, since the module's lies inside the one that they come from.
        let mut copies = Body::default();
        let needed: Vec<_> =
            needed.into_iter().map(|op| copies.clone_op(Some(self.body), op, &mut Mapping::default())).collect();

        let (inner, root) = self.body.enter(module);
        if self.layout.is_some() {
            inner.set_attr(root, "dlti.dl_spec", self.layout);
        }
        let end = Position::End(inner.op(root).region(0).entry().expect("a module has its block").id());
        let stub = inner.adopt(Arc::new(kernel));
        inner.place_op(stub, end);
        for symbol in needed {
            let copy = inner.clone_op(Some(&copies), symbol, &mut Mapping::default());
            inner.place_op(copy, end);
        }
        name
    }
}

/// The ops that stand for the indices among the arguments of a launch's body, for three of those each.
static INDEX_OPS: [&OpDef; 6] = [&BlockIdOp, &ThreadId, &GridDim, &BlockDim, &ClusterId, &ClusterDim];

/// A `gpu.func` that does what the launch's body does. It has no name yet.
fn build_kernel(launch: Launch<'_>, captured: &[Value<'_>]) -> Body {
    let source = launch.region();
    let [workgroup, private] = launch.attributions();
    let inputs: Types = captured.iter().map(|value| value.ty()).collect();
    let mut body = Body::default();
    let region = body.create_region();
    let mut state = OpState {
        regions: [region][..].into(),
        location: launch.location(),
        span: launch.span(),
        ..OpState::new(&Func)
    };
    state.set_property(Func::key().function_type(), Type::function(&inputs, &[]));
    state.set_property(Func::key().known_grid_size(), known_sizes(launch.sizes().slice(..3)).as_deref());
    state.set_property(Func::key().known_block_size(), known_sizes(launch.sizes().slice(3..6)).as_deref());
    state.set(KERNEL, Attr::UNIT);
    state.set(WORKGROUP_COUNT, Attr::integer(Type::I64, workgroup.len() as i64));
    body.create_root(&state);

    let rewriter = &mut Rewriter::new(&mut body);
    let entry = rewriter.create_block(region, None, &[]);
    let mut mapping = Mapping::default();
    for outer in captured.iter().copied().chain(workgroup).chain(private) {
        let argument = rewriter.silently().add_argument(entry, outer.ty(), launch.location());
        mapping.values.insert(outer.id(), argument);
    }
    rewriter.set_location(launch.location()).go_to(Position::End(entry));
    let indices = source.entry().into_iter().flat_map(|block| block.arguments().take(launch.index_count()));
    for (place, index) in indices.enumerate() {
        let asked =
            rewriter.build(INDEX_OPS[place / 3]).attr("dimension", Attr::from(Dimension::ALL[place % 3])).value();
        mapping.values.insert(index.id(), asked);
    }
    rewriter.silently().clone_region(Some(source.body()), source.id(), region, None, &mut mapping);
    let blocks: Vec<BlockId> = rewriter.region(region).block_ids();
    for &block in &blocks {
        if let Some(end) = rewriter.block(block).last_op().filter(|end| end.is(&Terminator)).map(Op::id) {
            Return::builder(rewriter.at(end)).replace(end);
        }
    }
    rewriter.inline_block(blocks[1], Position::End(entry), &[]);
    body
}

fn known_sizes(sizes: Values<'_>) -> Option<Vec<i64>> {
    sizes.map(|size| Some(i64::from(u32::try_from(size.constant_i64()?).ok()? as i32))).collect()
}

fn launch_by_name(rewriter: &mut Rewriter<'_>, op: OpId, kernel: Attr, arguments: &[ValueId]) {
    let launch = rewriter.view::<Launch>(op);
    let sizes = launch.sizes().ids();
    let dependencies = launch.dependencies().ids();
    let token = launch.token().map(Value::ty);
    let shared_bytes = launch.shared_bytes().map(Value::id);
    let cluster = |axis: usize| sizes.get(6 + axis).copied();
    LaunchFunc::builder(rewriter)
        .dependencies(&dependencies)
        .grid_x(sizes[0])
        .grid_y(sizes[1])
        .grid_z(sizes[2])
        .block_x(sizes[3])
        .block_y(sizes[4])
        .block_z(sizes[5])
        .cluster_x(cluster(0))
        .cluster_y(cluster(1))
        .cluster_z(cluster(2))
        .shared_bytes(shared_bytes)
        .arguments(arguments)
        .token(token)
        .kernel(kernel)
        .replace(op);
}
