//! Putting the parts of a module in order, and filling in their marks.

use passlab_ir::{Attr, Type};
use passlab_llvm::llvm::types::{Struct, array_parts};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::LlvmIr;
use crate::mark::{Mark, fill_in, marks_in};
use crate::module::{Exporter, Line, Sections};
use crate::spelling::{AsMutString, array_of, joined, named, put, quoted, string_of};

/// Marks in the order of their numbers.
#[derive(Default)]
struct Numbering {
    order: Vec<usize>,
    numbers: FxHashMap<usize, usize>,
}

impl Numbering {
    /// Tells whether it had no number yet.
    fn add(&mut self, index: usize) -> bool {
        let is_new = *self.numbers.entry(index).or_insert(self.order.len()) == self.order.len();
        self.order.extend(is_new.then_some(index));
        is_new
    }
}

fn plain(text: String) -> Line {
    Line { text, op: None }
}

impl Exporter<'_> {
    pub fn assemble(mut self) -> LlvmIr {
        let Sections { comdats, variables, aliases, ifuncs, functions, declarations } =
            std::mem::take(&mut self.sections);
        let functions = || functions.iter().chain(&declarations);
        let marks = |line: &'_ Line| marks_in(&line.text).collect::<Vec<_>>();
        let ahead = variables.iter().chain(&aliases).chain(&ifuncs).flat_map(marks);
        let listed = self.metadata.named.iter().flat_map(|(_, nodes)| nodes.iter().copied());
        let all: Vec<_> = ahead.chain(listed).chain(functions().flatten().flat_map(marks)).collect();
        let nodes = self.number_nodes(&all);
        let mut groups = Numbering::default();
        // The groups of variables and functions come ahead of those of calls.
        let headers = variables
            .iter()
            .chain(functions().filter_map(|lines| lines.iter().find(|line| !line.text.starts_with(';'))));
        for mark in headers.flat_map(marks).chain(all.iter().copied()) {
            if let Mark::Group(index) = mark {
                groups.add(index);
            }
        }

        let mut head = self.head();
        head.push(self.define_structs(&all));
        head.extend(comdats.into_iter().map(|comdat| vec![comdat]));
        let group =
            |(number, &index): (usize, &usize)| plain(format!("attributes #{number} = {{{} }}", self.groups[index]));
        let list = |(name, nodes): &(&str, Vec<Mark>)| plain(format!("!{name} = !{{{}}}", joined(nodes, ", ")));
        let node =
            |(number, &index): (usize, &usize)| plain(format!("!{number} = {}", self.metadata.nodes[index].text));
        let tail: [Vec<_>; 3] = [
            groups.order.iter().enumerate().map(group).collect(),
            self.metadata.named.iter().map(list).collect(),
            nodes.order.iter().enumerate().map(node).collect(),
        ];

        let structs = self.printer.types.structs.borrow();
        let labels: FxHashMap<_, _> = self.tagged_blocks.values().copied().collect();
        let fill = &mut |text: &mut String, mark| match mark {
            Mark::Metadata(index) => put!(text, "!{}", nodes.numbers[&index]),
            Mark::Group(index) => put!(text, "#{}", groups.numbers[&index]),
            Mark::Struct(index) => text.push_str(&named('%', structs[index].0)),
            Mark::TaggedBlock(index) => put!(text, "%{}", labels[&index].unwrap_or(0)),
            Mark::Local(_) => unreachable!("a function has numbered its own values"),
        };
        let mut ir = LlvmIr { warnings: std::mem::take(&mut self.warnings), ..LlvmIr::default() };
        let paragraphs = head.iter().chain([&variables, &aliases, &ifuncs]).chain(functions()).chain(&tail);
        for paragraph in paragraphs.filter(|paragraph| !paragraph.is_empty()) {
            if !ir.text.is_empty() {
                ir.text.push('\n');
                ir.lines.push(None);
            }
            for Line { text, op } in paragraph {
                fill_in(&mut ir.text, text, fill);
                ir.text.push('\n');
                ir.lines.extend(text.split('\n').map(|line| op.filter(|_| !line.is_empty())));
            }
        }
        ir
    }

    fn head(&self) -> Vec<Vec<Line>> {
        let module = self.module.op();
        let mut text = String::from("; ModuleID = 'LLVMDialectModule'\nsource_filename = \"LLVMDialectModule\"");
        if !self.target.description.is_empty() {
            put!(text, "\ntarget datalayout = {}", quoted(self.target.description.as_bytes()));
        }
        if let Some(triple) = string_of(module, "llvm.target_triple").filter(|triple| !triple.is_empty()) {
            put!(text, "\ntarget triple = {}", quoted(triple.as_bytes()));
        }
        let pieces = array_of(module, "llvm.module_asm").iter().copied().filter_map(Attr::as_string);
        let assembly = pieces.flat_map(|piece| piece.as_str().split_terminator('\n'));
        vec![vec![plain(text)], assembly.map(|line| plain(format!("module asm {}", quoted(line.as_bytes())))).collect()]
    }

    /// Each node as it is first mentioned, followed by those that it refers to.
    fn number_nodes(&self, marks: &[Mark]) -> Numbering {
        let mut numbering = Numbering::default();
        let mut pending: Vec<_> = marks.iter().rev().collect();
        while let Some(mark) = pending.pop() {
            if let Mark::Metadata(index) = *mark
                && numbering.add(index)
            {
                pending.extend(self.metadata.nodes[index].operands.iter().rev());
            }
        }
        numbering
    }

    /// The structs that are mentioned and those inside them, in the order in which LLVM comes upon them.
    fn define_structs(&self, marks: &[Mark]) -> Vec<Line> {
        let types = &self.printer.types;
        let mut lines = Vec::new();
        let mut seen = FxHashSet::default();
        let innermost = |ty: Type| std::iter::successors(Some(ty), |&ty| Some(array_parts(ty)?.0)).last();
        for &mark in marks {
            let Mark::Struct(index) = mark else { continue };
            let (name, parts) = types.structs.borrow()[index];
            let mut pending: Vec<_> = seen.insert(name).then_some(parts).into_iter().collect();
            while let Some(parts) = pending.pop() {
                lines
                    .extend(parts.name.map(|name| plain(format!("{} = type {}", named('%', name), types.body(parts)))));
                let inner = parts.fields().into_iter().rev().filter_map(innermost).filter_map(Struct::of);
                pending.extend(inner.filter(|inner| inner.name.is_none_or(|name| seen.insert(name))));
            }
        }
        lines
    }
}
