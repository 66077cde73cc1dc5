//! Choosing the aliases of a file, and defining them.

use passlab_ir::text::{AttrPrinter, Entity, Writer};
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Mention, Role};

/// The entities that get an alias, each after those inside it.
pub(super) struct Aliases(Vec<Node>);

struct Node {
    entity: Entity,
    /// 0 unless it has an alias or holds one. Otherwise, more than that of any part.
    depth: usize,
    is_deferred: bool,
    parts: Vec<usize>,
}

/// Everything that is mentioned, and all its parts, in the order in which they were first met.
#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    indices: FxHashMap<Entity, usize>,
    /// What is not in the graph, and has had its parts hoisted.
    outside: FxHashSet<Entity>,
}

impl Graph {
    fn visit(&mut self, entity: Entity, may_defer: bool) -> usize {
        let index = *self.indices.entry(entity.canonical()).or_insert(self.nodes.len());
        if index < self.nodes.len() {
            if !may_defer {
                self.hoist(index);
            }
            return index;
        }
        let depth = usize::from(entity.alias_stem().is_some());
        self.nodes.push(Node { entity: entity.canonical(), depth, is_deferred: may_defer, parts: Vec::new() });
        let parts: Vec<_> = entity.parts().into_iter().map(|part| self.visit(part, may_defer)).collect();
        if let Some(deepest @ 1..) = parts.iter().map(|&part| self.nodes[part].depth).max() {
            self.nodes[index].depth = deepest + 1;
        }
        self.nodes[index].parts = parts;
        index
    }

    /// Hoists the parts of `entity` that are in the graph, and adds none.
    fn hoist_within(&mut self, entity: Entity) {
        match self.indices.get(&entity.canonical()) {
            Some(&index) => self.hoist(index),
            None if self.outside.insert(entity) => entity.parts().into_iter().for_each(|part| self.hoist_within(part)),
            None => {}
        }
    }

    fn hoist(&mut self, index: usize) {
        if std::mem::take(&mut self.nodes[index].is_deferred) {
            std::mem::take(&mut self.nodes[index].parts).into_iter().for_each(|part| self.hoist(part));
        }
    }
}

impl Aliases {
    /// Numbers the aliases past the names that are `taken`, and tells the writer of them.
    pub fn assign(mentions: &[Mention], taken: &FxHashSet<&str>, writer: &mut Writer) -> Self {
        let mut graph = Graph::default();
        let is_unaliased = |mention: &&Mention| mention.role == Role::Unaliased;
        for mention in mentions.iter().filter(|mention| !is_unaliased(mention)) {
            graph.visit(mention.entity, mention.role == Role::OpLocation);
        }
        mentions.iter().filter(is_unaliased).for_each(|mention| graph.hoist_within(mention.entity));
        let mut nodes = graph.nodes;
        nodes.retain(|node| node.entity.alias_stem().is_some());
        nodes.sort_by_key(|node| (node.depth, !matches!(node.entity, Entity::Type(_)), node.entity.alias_stem()));

        let mut counts = FxHashMap::<&str, usize>::default();
        for &Node { entity, .. } in &nodes {
            let stem = entity.alias_stem().unwrap_or_default();
            let sigil = if matches!(entity, Entity::Type(_)) { '!' } else { '#' };
            let count = counts.entry(stem).or_default();
            let mut next = || {
                *count += 1;
                if *count == 1 { format!("{sigil}{stem}") } else { format!("{sigil}{stem}{}", *count - 1) }
            };
            let mut alias = next();
            while taken.contains(alias.as_str()) {
                alias = next();
            }
            writer.aliases.insert(entity, alias);
        }
        Self(nodes)
    }

    /// Writes the definitions that go after the ops, or those that go before.
    pub fn define(&self, writer: &mut Writer, deferred: bool) {
        for node in self.0.iter().filter(|node| node.is_deferred == deferred) {
            writer.entity(node.entity);
            writer.text(" = ");
            match node.entity {
                Entity::Location(location) => writer.location(location, false),
                other => writer.spell(other),
            }
            writer.text("\n");
        }
    }
}
