//! Creating ops from their custom syntax, with JavaScript's values spliced in.

use passlab::ir::{Attr, Block, Body, Location, LocationKind, Mapping, Op, OpId, Region, Source, Span, Value};
use passlab::syntax::{Splice, Template, parse_template};
use rustc_hash::FxHashSet;

use super::edit::is_inside;
use super::placing::height;
use super::{Port, join};
use crate::boundary::{Answer, refusal};
use crate::command::{Piece, Place};
use crate::diagnostics::thrown;
use crate::wire::{FromJs, OpHandle};

/// The name of the file in a template's errors.
const FILE: &str = "template";

impl Port<'_> {
    /// Gives the last of the ops.
    pub(super) fn build_ops(
        &mut self,
        place: Place,
        pieces: Vec<Piece>,
        location: Option<Location>,
    ) -> Answer<OpHandle> {
        let spot = self.spot(place)?;
        let mut text = String::new();
        let mut splices = Vec::new();
        let mut values = Vec::new();
        let mut blocks = Vec::new();
        for (kind, detail) in pieces {
            let (sigil, splice) = match kind.as_str() {
                "value" => {
                    let handle = f64::from_js(detail)?;
                    values.push(self.value_at(spot.place, handle)?);
                    ('%', Splice::Value(self.value(handle)?.ty()))
                }
                "block" => {
                    blocks.push(self.block_at(spot.place, f64::from_js(detail)?)?);
                    ('^', Splice::Block)
                }
                "attribute" => ('#', Splice::Attr(Attr::from_js(detail)?)),
                _ => {
                    let start = text.len();
                    text += &String::from_js(detail)?;
                    splices.extend((kind == "literal").then_some((start..text.len(), Splice::Literal)));
                    continue;
                }
            };
            let name = format!("{sigil}${}", splices.len());
            splices.push((text.len()..text.len() + name.len(), splice));
            text += &name;
            // What follows must not become a part of the name.
            text.push(' ');
        }
        let source = Source::new(FILE, text);
        let mut context = self.setting.context.clone();
        context.allow_unknown_syntax = false;
        let mut template = parse_template(&context, &source, &splices).map_err(|error| thrown(&[error], &source))?;
        check_order(&template)?;
        let ops = template.body.block(template.block).op_ids();
        self.check_depth(spot, ops.iter().map(|&op| height(template.body.op(op))).max().unwrap_or(0))?;

        let neighbour = self.op(join(spot.place, spot.neighbour.index()))?;
        let origin = (location.unwrap_or(neighbour.location()), neighbour.span());
        ops.iter().for_each(|&op| relocate(&mut template.body, op, origin));
        let mut mapping = Mapping {
            values: template.values.iter().copied().zip(values).collect(),
            blocks: template.blocks.iter().copied().zip(blocks).collect(),
        };
        let mut position = spot.position;
        let mut last = Err(refusal("the template has no op"));
        for op in ops {
            let copy = self.edit(spot.place, |rewriter| {
                let copy = rewriter.silently().clone_op(Some(&template.body), op, &mut mapping);
                rewriter.move_op(copy, position);
                copy
            })?;
            position = passlab::ir::Position::After(copy);
            last = Ok(self.arrived(spot.place, copy)?);
        }
        last
    }
}

/// The ops are copied one by one, so none may use the result of a later one.
fn check_order(template: &Template) -> Answer<()> {
    let mut known: FxHashSet<_> = template.values.iter().copied().collect();
    for op in template.body.block(template.block).ops() {
        if !op.walk().flat_map(Op::operands).all(|value| known.contains(&value.id()) || is_inside(value, op)) {
            return Err(refusal(format_args!("'{}' uses a value ahead of its definition", op.name())));
        }
        known.extend(op.results().map(Value::id));
    }
    Ok(())
}

/// Takes from an op, and all inside it, whatever points into the template's text.
fn relocate(body: &mut Body, root: OpId, (location, span): (Location, Span)) {
    let (body, root) = body.enter(root);
    let is_own = |own: Location| {
        matches!(own.kind(), LocationKind::File { .. }) && own.position().is_some_and(|at| &*at.0 == FILE)
    };
    for id in body.op(root).walk().map(Op::id).collect::<Vec<_>>() {
        let op = body.op(id);
        if op.is_stub() {
            relocate(body, id, (location, span));
            continue;
        }
        let arguments = op.regions().flat_map(Region::blocks).flat_map(Block::arguments);
        let unlocated: Vec<_> = arguments.clone().filter(|it| is_own(it.location())).map(Value::id).collect();
        let named: Vec<_> = arguments.chain(op.results()).map(Value::id).collect();
        if is_own(op.location()) {
            body.set_location(id, location);
        }
        body.set_span(id, span);
        unlocated.into_iter().for_each(|argument| body.set_argument_location(argument, location));
        named.into_iter().for_each(|value| body.set_value_name(value, Span::default()));
    }
}
