//! Metadata: its nodes, and what instructions and the module attach.

mod annotations;
mod debug;
mod flags;
mod locations;

pub use debug::expression;
use passlab_ir::{Attr, Location};
use rustc_hash::FxHashMap;

use crate::mark::{Mark, marks_in};
use crate::spelling::{joined, quoted};

#[derive(Clone, Default)]
pub struct Node {
    pub text: String,
    /// The nodes that it refers to, in the order in which LLVM numbers them.
    pub operands: Vec<Mark>,
}

#[derive(Default)]
pub struct Metadata {
    /// By [`Mark::Metadata`].
    pub nodes: Vec<Node>,
    /// Lists such as `!llvm.ident`, oldest first.
    pub named: Vec<(&'static str, Vec<Mark>)>,
    by_text: FxHashMap<String, Mark>,
    by_attribute: FxHashMap<Attr, Mark>,
    by_location: FxHashMap<(Location, Option<Mark>, Option<Mark>), Option<locations::Place>>,
    /// The recursive nodes that are being written, by their identities.
    open: FxHashMap<Attr, Mark>,
}

pub fn string(text: &[u8]) -> String {
    format!("!{}", quoted(text))
}

fn tuple_text(items: &[String]) -> String {
    format!("!{{{}}}", items.join(", "))
}

impl Node {
    fn new(text: String) -> Self {
        Self { operands: marks_in(&text).filter(|mark| matches!(mark, Mark::Metadata(_))).collect(), text }
    }
}

impl Metadata {
    /// Nodes with the same text are one.
    fn unique(&mut self, node: Node) -> Mark {
        *self.by_text.entry(node.text.clone()).or_insert_with(|| {
            self.nodes.push(node);
            Mark::Metadata(self.nodes.len() - 1)
        })
    }

    /// A node that others can refer to before it is filled.
    fn reserve(&mut self) -> Mark {
        self.nodes.push(Node::default());
        Mark::Metadata(self.nodes.len() - 1)
    }

    fn fill(&mut self, mark: Mark, node: Node) -> Mark {
        if let Mark::Metadata(index) = mark {
            self.nodes[index] = node;
        }
        mark
    }

    pub fn tuple<T: ToString>(&mut self, items: impl IntoIterator<Item = T>) -> Mark {
        self.unique(Node::new(format!("!{{{}}}", joined(items.into_iter().map(|item| item.to_string()), ", "))))
    }

    /// A tuple that starts with itself, and so equals no other.
    fn self_tuple(&mut self, rest: Vec<String>) -> Mark {
        let mark = self.reserve();
        self.fill(mark, Node::new(format!("distinct {}", tuple_text(&[vec![mark.to_string()], rest].concat()))))
    }

    pub fn add_named(&mut self, name: &'static str, node: Mark) {
        match self.named.iter_mut().find(|(known, _)| *known == name) {
            Some((_, nodes)) => nodes.push(node),
            None => self.named.push((name, vec![node])),
        }
    }

    fn remembered(&mut self, attr: Attr, make: impl FnOnce(&mut Self) -> Mark) -> Mark {
        if let Some(&known) = self.by_attribute.get(&attr) {
            return known;
        }
        let mark = make(self);
        self.by_attribute.insert(attr, mark);
        mark
    }
}
