//! Taking the bodies of a module through the three steps, in an order that lets calls use what is known of callees.

use passlab_core::func::Func;
use passlab_core::function::signature_of;
use passlab_core::memref::{Alloc, Cast};
use passlab_ir::{Body, Name, Op, OpId, Rewriter, RuleKind, Traits, Type, Value};
use rustc_hash::FxHashMap;

use super::annotations::{Annotator, annotate_function, edit_argument_attributes};
use super::copies::{Causes, insert_copies};
use super::explanation::explain;
use super::functions::{BUFFER_LAYOUT, CallOrder, WRITABLE, summarize};
use super::globals::Globals;
use super::{Decisions, Facts, Functions, LayoutChoice, Lowering, Options, analyze, returns_of};
use crate::bodies::stubs_in;
use crate::bufferizable::Outcome;
use crate::departures::NESTED_MODULE;

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub allocations: usize,
    pub in_place: usize,
    pub out_of_place: usize,
}

struct Program<'p> {
    options: &'p Options,
    functions: Functions,
    annotator: Annotator,
    statistics: Statistics,
    /// How many modules lie between the outermost one and the body at hand.
    depth: usize,
}

/// Bufferizes all under the root of a body.
pub fn bufferize_module(module: &mut Body, options: &Options) -> Outcome<Statistics> {
    let (annotator, statistics) = Default::default();
    let mut program = Program { options, functions: Functions::of(module.root()), annotator, statistics, depth: 0 };
    let mut globals = Globals::of(module.root(), options.alignment_attr());
    if options.function_boundaries {
        program.run_across_calls(module, &mut globals)?;
    } else {
        program.run_deep(module, &mut globals)?;
    }
    globals.declare_in(module, module.root().id());
    Ok(program.statistics)
}

/// Bufferizes the inside of one function of a module, and leaves its signature and its calls on tensors.
pub fn bufferize_function(module: &mut Body, stub: OpId, options: &Options) -> Outcome {
    let (annotator, statistics) = Default::default();
    let mut program = Program { options, functions: Functions::of(module.root()), annotator, statistics, depth: 0 };
    let mut globals = Globals::of(module.root(), options.alignment_attr());
    program.run_inner_bodies(module, &[stub], &mut globals)?;
    globals.declare_in(module, module.root().id());
    Ok(())
}

/// Analyzes each function of a module with what is known of those that it calls, and changes nothing.
pub fn analyze_module(module: &Body, options: &Options) -> Outcome<(Functions, FxHashMap<OpId, Decisions>)> {
    let order = CallOrder::of(module.root());
    let mut functions = Functions::of(module.root());
    let mut all = FxHashMap::default();
    for (place, &stub) in order.functions.iter().enumerate() {
        let function = module.op(stub).contents();
        if !options.allows(function) || is_unanalyzed(function, options) {
            continue;
        }
        if !function.region(0).is_empty() && returns_of(function).next().is_none() {
            return Err(function.plain_error("cannot bufferize func.func without func.return"));
        }
        let decisions = analyze(function.body(), options, &functions)?;
        if place < order.acyclic {
            let facts = Facts { options, functions: &functions, decisions: Some(&decisions) };
            let summary = summarize(function, &facts, &decisions);
            functions.summaries.insert(name_of(function), summary);
        }
        all.insert(stub, decisions);
    }
    Ok((functions, all))
}

fn name_of(function: Op<'_>) -> Name {
    Func { op: function }.sym_name()
}

fn is_unanalyzed(function: Op<'_>, options: &Options) -> bool {
    options.copy_before_write || options.unanalyzed_functions.iter().any(|name| **name == *name_of(function))
}

impl Program<'_> {
    /// Treats each body by itself.
    fn run_deep(&mut self, body: &mut Body, globals: &mut Globals) -> Outcome {
        let is_analyzed = !self.options.copy_before_write;
        let decisions = is_analyzed.then(|| analyze(body, self.options, &self.functions)).transpose()?;
        self.run_inner_bodies(body, &stubs_in(body), globals)?;
        self.rewrite(body, decisions.as_ref(), globals)
    }

    fn run_inner_bodies(&mut self, body: &mut Body, stubs: &[OpId], globals: &mut Globals) -> Outcome {
        for &stub in stubs {
            let (inner, root) = body.enter(stub);
            if inner.root().has(Traits::SYMBOL_TABLE) {
                let mut own = Globals::of(inner.root(), self.options.alignment_attr());
                self.depth += 1;
                self.run_deep(inner, &mut own)?;
                self.depth -= 1;
                own.declare_in(inner, root);
            } else {
                self.run_deep(inner, globals)?;
            }
        }
        Ok(())
    }

    /// Modules inside this one are left alone, since their functions call each other and not these.
    fn run_across_calls(&mut self, module: &mut Body, globals: &mut Globals) -> Outcome {
        let order = CallOrder::of(module.root());
        let (functions, mut all) = analyze_module(module, self.options)?;
        self.functions = functions;
        for function in order.functions.iter().map(|&stub| module.op(stub).contents()) {
            self.functions.signatures.insert(name_of(function), Functions::boundary_signature(function, self.options));
        }
        for (place, &stub) in order.functions.iter().enumerate() {
            let (body, root) = module.enter(stub);
            let name = name_of(body.root());
            let old_results = signature_of(body.root()).1;
            let is_skipped = !is_unanalyzed(body.root(), self.options);
            let decisions = all.remove(&stub).or_else(|| is_skipped.then(|| Decisions::forced(body, self.options)));
            self.run_inner_bodies(body, &stubs_in(body), globals)?;
            self.rewrite(body, decisions.as_ref(), globals)?;
            if self.options.analysis_only {
                if let Some((summary, decisions)) = self.functions.summaries.get(&name).zip(decisions) {
                    annotate_function(body, summary, &decisions);
                }
                continue;
            }
            body.begin_rule(RuleKind::Step, "finish function signature", root);
            if self.options.boundary_layout == LayoutChoice::Infer {
                // A call keeps the types that it has unless it is rewritten later.
                let is_free = !order.called.contains(&name);
                sharpen_results(body, &|result| is_free || place < order.acyclic && old_results[result].is_tensor());
                self.functions.signatures.insert(name, Func { op: body.root() }.function_type());
            }
            if !body.root().region(0).is_empty() {
                let is_spent = |name: &str| name == WRITABLE || name == BUFFER_LAYOUT;
                edit_argument_attributes(body, |_, entries| entries.retain(|entry| !is_spent(&entry.name)));
            }
        }
        if self.options.analysis_only {
            return Ok(());
        }
        let is_other = |&stub: &OpId| !module.op(stub).is(&Func) && !module.op(stub).has(Traits::SYMBOL_TABLE);
        let others: Vec<_> = stubs_in(module).into_iter().filter(is_other).collect();
        self.run_inner_bodies(module, &others, globals)?;
        let decisions = (!self.options.copy_before_write).then(|| Decisions::forced(module, self.options));
        self.rewrite(module, decisions.as_ref(), globals)
    }

    fn rewrite(&mut self, body: &mut Body, decisions: Option<&Decisions>, globals: &mut Globals) -> Outcome {
        let (options, functions) = (self.options, &self.functions);
        if let Some(decisions) = decisions {
            self.statistics.in_place += decisions.in_place_count();
            self.statistics.out_of_place += decisions.refusals.len();
            if options.analysis_only {
                body.begin_rule(RuleKind::Step, "annotate decisions", body.root().id());
                self.annotator.annotate(body, decisions, options);
                return Ok(());
            }
        }
        let first_new = body.op_capacity();
        let before = body.keeps_journal().then(|| body.clone());
        let mut causes: Causes = insert_copies(body, Facts { options, functions, decisions })?;
        if let Some(&copy) = causes.keys().min_by_key(|op| op.index()).filter(|_| self.depth > 0) {
            body.op(copy).depart(&NESTED_MODULE);
        }
        Lowering { rewriter: Rewriter::new(body), options, functions, globals, causes: &mut causes, cause: None }
            .run()?;
        self.statistics.allocations +=
            body.root().walk().filter(|op| op.is(&Alloc) && op.id().index() >= first_new).count();
        if let Some(before) = before {
            explain(body, &before, &causes);
        }
        Ok(())
    }
}

/// Returns a buffer under the type that it had before its cast, where all returns agree on that and `may_change`.
fn sharpen_results(body: &mut Body, may_change: &dyn Fn(usize) -> bool) {
    fn uncast(value: Value<'_>) -> Value<'_> {
        value.defined_by::<Cast>().map_or(value, |cast| cast.source())
    }
    let function = body.root();
    let (root, (inputs, declared)) = (function.id(), signature_of(function));
    let mut results = declared.to_vec();
    let mut edits = Vec::new();
    for (index, ty) in results.iter_mut().enumerate().filter(|&(index, _)| may_change(index)) {
        let sources: Vec<_> = returns_of(function).map(|op| (op.id(), uncast(op.operand(index)))).collect();
        let Some(sharper) = sources.first().map(|(_, source)| source.ty()).filter(|sharper| sharper != ty) else {
            continue;
        };
        if sources.iter().all(|(_, source)| source.ty() == sharper) {
            *ty = sharper;
            edits.extend(sources.into_iter().map(|(op, source)| (op, index, source.id())));
        }
    }
    if results != declared {
        edits.into_iter().for_each(|(op, index, source)| body.set_operand(op, index, source));
        body.set_property(root, Func::key().function_type(), Type::function(inputs, &results));
    }
}
