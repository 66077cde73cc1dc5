//! The body of a function, or the region that computes the value of a global.
//!
//! Blocks are written after those that dominate them, so that each operand is known to be a constant or not. Their
//! arguments become `phi` instructions at the end, when all predecessors are written.

mod calls;
mod flow;
mod header;
mod instructions;
mod memory;
mod terminators;
mod values;

use std::fmt::Display;

use flow::Graph;
use passlab_ir::{Location, Op, Type, Value, ValueId};
use passlab_llvm::llvm::{BlockTag, Func, Return};
use rustc_hash::FxHashMap;
pub use values::is_constant;

use crate::Exported;
use crate::constant::Constant;
use crate::mark::{Mark, fill_in};
use crate::module::{Exporter, Line, refusal};
use crate::spelling::{AsMutString, joined, put};

/// The column of the comment after a block's label.
const COMMENT_COLUMN: usize = 50;

#[derive(Clone)]
enum Operand {
    Local(usize),
    Constant(Constant),
}

struct Instruction {
    line: Line,
    /// The index of its [`Mark::Local`].
    defines: Option<usize>,
}

struct Writer<'e, 'a> {
    exporter: &'e mut Exporter<'a>,
    operands: FxHashMap<ValueId, Operand>,
    /// How many marks are taken. The first ones are those of the graph's nodes.
    locals: usize,
    subprogram: Option<Mark>,
    /// Those of the block at hand.
    instructions: Vec<Instruction>,
}

/// The constant that the region of a global or an alias returns.
pub fn evaluate(exporter: &mut Exporter<'_>, holder: Op<'_>) -> Exported<Constant> {
    let mut writer = Writer::new(exporter, 0, None);
    for op in holder.region(0).ops() {
        if op.is(&Return) {
            let value = op.operands().only().and_then(|value| writer.constant(value));
            return value.cloned().ok_or_else(|| op.plain_error("unemittable constant value"));
        }
        writer.write(op)?;
        if !writer.instructions.is_empty() {
            return Err(op.plain_error("unemittable constant value"));
        }
    }
    Err(refusal(holder))
}

impl Exporter<'_> {
    pub fn function(&mut self, function: Func<'_>) -> Exported<Vec<Line>> {
        let mut lines = self.header(function)?;
        if !function.region(0).is_empty() {
            let graph = Graph::of(function.region(0));
            let subprogram = self.metadata.subprogram(function.location());
            lines.extend(Writer::new(self, graph.nodes.len(), subprogram).body(function, &graph)?);
            lines.push(Line::of(function.op, "}".into()));
        }
        Ok(lines)
    }
}

impl<'e, 'a> Writer<'e, 'a> {
    fn new(exporter: &'e mut Exporter<'a>, locals: usize, subprogram: Option<Mark>) -> Self {
        Self { exporter, operands: FxHashMap::default(), locals, subprogram, instructions: Vec::new() }
    }

    fn body(mut self, function: Func<'_>, graph: &Graph<'_>) -> Exported<Vec<Line>> {
        let mut phis = Vec::new();
        for node in &graph.nodes {
            let own: Vec<_> = node.block.arguments().map(|_| self.fresh()).collect();
            if node.forwards_to.is_none() {
                self.operands
                    .extend(node.block.arguments().ids().into_iter().zip(own.iter().copied().map(Operand::Local)));
            }
            phis.push(own);
        }
        let mut blocks: Vec<Vec<Instruction>> = graph.nodes.iter().map(|_| Vec::new()).collect();
        for &index in &graph.order {
            self.block(graph, index)?;
            blocks[index] = std::mem::take(&mut self.instructions);
        }
        for (index, block) in blocks.iter_mut().enumerate().skip(1) {
            let own = (0..phis[index].len()).map(|argument| self.phi(graph, &phis, index, argument));
            block.splice(0..0, own.collect::<Vec<_>>());
        }

        let mut numbers = vec![0; self.locals];
        let in_blocks = blocks.iter().enumerate().flat_map(|(index, block)| {
            [index].into_iter().chain(block.iter().filter_map(|instruction| instruction.defines))
        });
        phis[0].iter().copied().chain(in_blocks).enumerate().for_each(|(number, local)| numbers[local] = number);
        let mut lines = Vec::new();
        for (index, block) in blocks.into_iter().enumerate() {
            self.note_tags(function, &graph.nodes[index], numbers[index]);
            lines.extend((index > 0).then(|| label(&graph.nodes[index], numbers[index], &numbers)));
            for Instruction { line, .. } in block {
                let mut text = String::with_capacity(line.text.len());
                fill_in(&mut text, &line.text, &mut |text, mark| match mark {
                    Mark::Local(local) => put!(text, "%{}", numbers[local]),
                    other => put!(text, "{other}"),
                });
                lines.push(Line { text, ..line });
            }
        }
        Ok(lines)
    }

    fn block(&mut self, graph: &Graph<'_>, index: usize) -> Exported {
        let node = &graph.nodes[index];
        if let Some((branch, target)) = node.forwards_to {
            let text = format!("  br label {}{}", Mark::Local(target), self.debug_location(branch.location()));
            self.instructions.push(Instruction { line: Line::of(branch, text), defines: None });
            return Ok(());
        }
        node.block.ops().try_for_each(|op| match op.next() {
            Some(_) => self.write(op),
            None => self.terminator(op, &node.successors).and_then(|()| self.exporter.check(op)),
        })
    }

    fn phi(&mut self, graph: &Graph<'_>, phis: &[Vec<usize>], index: usize, argument: usize) -> Instruction {
        let node = &graph.nodes[index];
        let location = self.debug_location(node.block.argument(argument).location());
        let incoming = node.edges.iter().rev().map(|edge| {
            let value = match &edge.operands {
                Some(operands) => operands.get(argument).map_or("poison".into(), |value| self.bare(value)),
                None => Mark::Local(phis[edge.source][argument]).to_string(),
            };
            format!("[ {value}, {} ]", Mark::Local(edge.source))
        });
        let own = phis[index][argument];
        let ty = self.ty(node.block.argument(argument).ty());
        let text = format!("  {} = phi {ty} {}{location}", Mark::Local(own), joined(incoming, ", "));
        let branch = node.edges.first().map(|edge| edge.branch.reference());
        Instruction { line: Line { text, op: branch }, defines: Some(own) }
    }

    fn note_tags(&mut self, function: Func<'_>, node: &flow::Node<'_>, label: usize) {
        let tags = node.block.ops().filter(|op| op.is(&BlockTag) && node.forwards_to.is_none());
        for tag in tags.filter_map(|op| op.attr("tag")) {
            self.exporter.tagged_block(function.sym_name(), tag).1 = Some(label);
        }
    }

    fn fresh(&mut self) -> usize {
        self.locals += 1;
        self.locals - 1
    }

    fn debug_location(&mut self, location: Location) -> String {
        self.location_node(location).map_or_else(String::new, |node| format!(", !dbg {node}"))
    }

    fn location_node(&mut self, location: Location) -> Option<Mark> {
        self.exporter.metadata.location(location, self.subprogram)
    }

    /// Adds the instruction of an op, with its result ahead and its metadata after.
    fn emit(&mut self, op: Op<'_>, instruction: impl Display) {
        let result = op.results().only().filter(|result| &*self.ty(result.ty()) != "void");
        let defines = result.map(|_| self.fresh());
        self.operands.extend(result.map(Value::id).zip(defines.map(Operand::Local)));
        let mut text = defines.map_or("  ".into(), |local| format!("  {} = ", Mark::Local(local)));
        put!(text, "{instruction}{}{}", self.debug_location(op.location()), self.exporter.metadata.attachments(op));
        self.instructions.push(Instruction { line: Line::of(op, text), defines });
    }

    fn ty(&self, ty: Type) -> std::rc::Rc<str> {
        self.exporter.printer.types.text(ty)
    }

    fn constant(&self, value: Value<'_>) -> Option<&Constant> {
        if let Operand::Constant(constant) = self.operands.get(&value.id())? { Some(constant) } else { None }
    }

    /// In a block that never runs, a value can be used ahead of its definition. Any will do there.
    fn bare(&self, value: Value<'_>) -> String {
        match self.operands.get(&value.id()) {
            Some(Operand::Local(local)) => Mark::Local(*local).to_string(),
            Some(Operand::Constant(constant)) => self.exporter.printer.bare(constant),
            None => "poison".into(),
        }
    }

    fn typed(&self, value: Value<'_>) -> String {
        format!("{} {}", self.ty(value.ty()), self.bare(value))
    }

    fn all_typed<'v>(&self, values: impl Iterator<Item = Value<'v>>) -> String {
        joined(values.map(|value| self.typed(value)), ", ")
    }
}

fn label(node: &flow::Node<'_>, number: usize, numbers: &[usize]) -> Line {
    let sources = joined(node.predecessors.iter().rev().map(|&source| format!("%{}", numbers[source])), ", ");
    let comment = if sources.is_empty() { "No predecessors!".into() } else { format!("preds = {sources}") };
    Line { text: format!("\n{:COMMENT_COLUMN$}; {comment}", format!("{number}:")), op: None }
}
