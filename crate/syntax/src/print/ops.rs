//! Writing one op, and the parts that custom syntax asks for.

use std::fmt;
use std::ops::Range;

use passlab_ir::affine::Variable;
use passlab_ir::text::{AttrPrinter, Entity, Gap, OpPrinter, RegionParts, TypeSuffix, Writer, separated};
use passlab_ir::{
    AffineExpr, Attr, AttrConstraint, Block, Name, NamedAttr, Op, OpRef, Region, Type, Value, Values, sort_by_name,
};

use super::Printer;
use super::draft::{Draft, Mention, Role};
use super::labels::Labels;

/// Roughly how much longer a function's text is than the names of its values.
const TEXT_PER_NAME_BYTE: usize = 16;
const INDENT: &str = "  ";

/// Writes the ops of one body.
pub(crate) struct OpWriter<'a> {
    pub(super) printer: &'a Printer<'a>,
    pub(super) labels: &'a Labels,
    pub(super) out: Writer,
    pub(super) indentation: usize,
    /// The dialect whose ops go without its prefix here.
    pub(super) default_dialect: &'static str,
    mentions: Vec<Mention>,
    ranges: Option<Vec<(OpRef, Range<usize>)>>,
    /// Once so many ops have ranges, the rest is left out.
    pub(super) most_ops: usize,
}

impl<'a> OpWriter<'a> {
    pub(super) fn new(printer: &'a Printer<'a>, labels: &'a Labels, tracks_ops: bool) -> Self {
        Self {
            printer,
            labels,
            out: Writer::draft(printer.options.style()),
            indentation: 0,
            default_dialect: "builtin",
            mentions: Vec::new(),
            ranges: tracks_ops.then(Vec::new),
            most_ops: usize::MAX,
        }
    }

    pub(super) fn ops_left(&self) -> usize {
        self.most_ops.saturating_sub(self.ranges.as_ref().map_or(0, Vec::len))
    }

    pub(super) fn into_draft(self) -> Draft {
        let Self { out, mentions, ranges, .. } = self;
        Draft { text: out.text, gaps: out.gaps, mentions, ops: ranges.unwrap_or_default() }
    }

    /// What [`OpWriter::op_line`] would write for a stub.
    pub(super) fn draft_of_stub(&self, stub: Op<'_>) -> Draft {
        let labels = self.labels.of_stub(self.printer, stub);
        let root = stub.contents();
        let mut inner = OpWriter::new(self.printer, &labels, self.ranges.is_some());
        (inner.indentation, inner.default_dialect) = (self.indentation, self.default_dialect);
        if self.most_ops == usize::MAX {
            inner.out.text.reserve(TEXT_PER_NAME_BYTE * labels.text.len());
        } else {
            inner.most_ops = self.ops_left();
        }
        inner.op_line(root);
        inner.into_draft()
    }

    pub(super) fn append(&mut self, mut draft: Draft) {
        let base = self.out.text.len();
        if base < draft.text.len() {
            // A function full of large constants is not copied to fresh memory.
            draft.text.insert_str(0, &self.out.text);
            self.out.text = draft.text;
        } else {
            self.text(&draft.text);
        }
        self.out.gaps.extend(draft.gaps.into_iter().map(|gap| Gap { offset: base + gap.offset, ..gap }));
        self.mentions.extend(draft.mentions);
        if let Some(ranges) = &mut self.ranges {
            ranges.extend(draft.ops.into_iter().map(|(op, range)| (op, base + range.start..base + range.end)));
        }
    }

    /// An op of this body with its results, its location and its comment.
    pub(super) fn op_line(&mut self, op: Op<'_>) {
        let options = self.printer.options;
        let start = self.out.text.len();
        let slot = self.ranges.as_mut().map(|ranges| {
            ranges.push((op.reference(), start..start));
            ranges.len() - 1
        });
        if options.debug_info {
            self.mentions.push(Mention { entity: Entity::Location(op.location().flattened()), role: Role::OpLocation });
        }
        self.results(op);
        self.custom_or_generic(op);
        if options.debug_info {
            self.text(" ");
            self.out.location(op.location(), true);
        }
        if let Some((ranges, slot)) = self.ranges.as_mut().zip(slot) {
            ranges[slot].1.end = self.out.text.len();
        }
        if options.value_users {
            self.users_of_op(op);
        }
    }

    /// `%a, %b:2 = `.
    fn results(&mut self, op: Op<'_>) {
        let labels = self.labels;
        let results = op.results();
        if let Some(only) = results.only() {
            self.text(labels.value(only).0);
            return self.text(" = ");
        }
        let mut labelled = results.map(|result| labels.value(result)).peekable();
        while let Some((name, _)) = labelled.next() {
            self.text(name);
            let mut count = 1;
            while labelled.next_if(|&(_, member)| member > Some(0)).is_some() {
                count += 1;
            }
            if count > 1 {
                self.text(":");
                self.out.number(count);
            }
            self.text(if labelled.peek().is_some() { ", " } else { " = " });
        }
    }

    fn custom_or_generic(&mut self, op: Op<'_>) {
        let def = op.def();
        if let Some(print) = def.print.filter(|_| def.is_foreign()) {
            return print(self, op);
        }
        if self.printer.options.generic || (def.print.is_none() && def.format.is_empty()) {
            return self.generic_op(op);
        }
        let short = def.name.strip_prefix(self.default_dialect).and_then(|rest| rest.strip_prefix('.'));
        self.text(short.filter(|short| !short.contains('.')).unwrap_or(def.name));
        match def.print {
            Some(print) => print(self, op),
            None => crate::format::print(self, op),
        }
    }

    /// ` <{…}>`, or nothing.
    fn properties(&mut self, op: Op<'_>) {
        let mut entries: Vec<_> = op.properties().map(|(name, value)| NamedAttr::new(name, value)).collect();
        let Some(first) = entries.first() else { return };
        self.text(" <");
        if op.def().is_registered() {
            sort_by_name(&mut entries);
            self.out.entries(&entries);
        } else {
            self.out.attr(first.value);
            self.mention_unaliased(first.value);
        }
        self.text(">");
    }

    pub(super) fn start_line(&mut self) {
        (0..self.indentation).for_each(|_| self.text(INDENT));
    }

    fn mention(&mut self, entity: Entity) {
        self.mentions.push(Mention { entity, role: Role::Plain });
    }

    fn mention_unaliased(&mut self, attr: Attr) {
        self.mentions.push(Mention { entity: Entity::Attr(attr, TypeSuffix::Always), role: Role::Unaliased });
    }

    /// Mentions an entity if writing it leaves a gap.
    #[inline]
    fn write_and_mention(&mut self, entity: Entity, write: impl FnOnce(&mut Writer)) {
        let gaps = self.out.gaps.len();
        write(&mut self.out);
        if self.out.gaps.len() > gaps {
            self.mention(entity);
        }
    }

    #[inline]
    fn entity(&mut self, entity: Entity) {
        self.write_and_mention(entity, |out| out.entity(entity));
    }
}

impl AttrPrinter for OpWriter<'_> {
    #[inline]
    fn text(&mut self, text: &str) {
        self.out.text(text);
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        self.out.write_fmt(arguments);
    }

    fn string(&mut self, text: Name) {
        self.out.string(text);
    }

    fn symbol_name(&mut self, name: Name) {
        self.out.symbol_name(name);
    }

    #[inline]
    fn ty(&mut self, ty: Type) {
        self.entity(Entity::Type(ty));
    }

    fn attr(&mut self, attr: Attr) {
        self.entity(Entity::Attr(attr, TypeSuffix::Always));
    }

    fn attr_without_type(&mut self, attr: Attr) {
        self.entity(Entity::Attr(attr, TypeSuffix::Never));
    }

    fn property(&mut self, constraint: &AttrConstraint, attr: Attr) {
        self.write_and_mention(Entity::Attr(attr, TypeSuffix::Always), |out| out.property(constraint, attr));
    }

    fn dictionary(&mut self, entries: &[NamedAttr]) {
        let gaps = self.out.gaps.len();
        self.out.dictionary(entries);
        if self.out.gaps.len() > gaps {
            entries.iter().for_each(|entry| self.mention(Entity::Attr(entry.value, TypeSuffix::Always)));
        }
    }
}

impl OpPrinter for OpWriter<'_> {
    #[inline]
    fn value(&mut self, value: Value<'_>) {
        let (name, member) = self.labels.value(value);
        self.text(name);
        if let Some(member) = member {
            self.text("#");
            self.out.number(member);
        }
    }

    /// Its attributes get an alias only if something else asks for that.
    fn argument(&mut self, argument: Value<'_>, attributes: &[NamedAttr], typed: bool) {
        self.value(argument);
        if typed {
            self.text(": ");
            self.ty(argument.ty());
        } else if !argument.ty().is_index() {
            self.mention(Entity::Type(argument.ty()));
        }
        self.out.dictionary(attributes);
        if self.printer.options.debug_info {
            attributes.iter().for_each(|entry| self.mention_unaliased(entry.value));
            self.mention(Entity::Location(argument.location().flattened()));
            self.text(" ");
            self.out.location(argument.location(), false);
        }
    }

    fn successor(&mut self, block: Block<'_>) {
        let Some(number) = self.labels.block(block) else { return self.text("INVALIDBLOCK") };
        self.text("^bb");
        self.out.number(number);
    }

    fn region(&mut self, region: Region<'_>, parts: RegionParts) {
        self.blocks(region, parts);
    }

    fn op_without_results(&mut self, op: Op<'_>) {
        self.custom_or_generic(op);
    }

    /// Mentions come in another order than the text: regions, then types, then all attributes by name.
    fn generic_op(&mut self, op: Op<'_>) {
        self.out.quoted(op.name().as_bytes());
        self.text("(");
        self.values(op.operands());
        self.text(")");
        if op.successors().len() > 0 {
            self.text("[");
            separated(self, op.successors(), Self::successor);
            self.text("]");
        }
        let gaps = self.out.gaps.len();
        self.properties(op);
        let properties_have_gaps = self.out.gaps.len() > gaps;
        if op.regions().len() > 0 {
            self.text(" (");
            let parts = RegionParts { empty_block: true, ..RegionParts::ALL };
            separated(self, op.regions(), |writer, region| writer.blocks(region, parts));
            self.text(")");
        }
        let gaps = self.out.gaps.len();
        self.out.dictionary(op.attributes());
        let attributes_have_gaps = self.out.gaps.len() > gaps;
        self.text(" : ");
        self.functional_type(&op.operands().types(), &op.results().types());
        if properties_have_gaps || attributes_have_gaps {
            for entry in op.attributes_except(&[""]) {
                self.mention(Entity::Attr(entry.value, TypeSuffix::Always));
            }
        }
    }

    fn newline(&mut self) {
        self.text("\n");
        self.start_line();
    }

    fn indent(&mut self, levels: i32) {
        self.indentation = self.indentation.saturating_add_signed(levels as isize);
    }

    fn affine_expr_of_operands(&mut self, expr: &AffineExpr, dimensions: Values<'_>, symbols: Values<'_>) {
        let labels = self.labels;
        // Writing to a string cannot fail.
        _ = expr.write_with(&mut self.out.text, &mut |out, variable| {
            let (value, open, close) = match variable {
                Variable::Dim(position) => (dimensions.get(position as usize), "", ""),
                Variable::Symbol(position) => (symbols.get(position as usize), "symbol(", ")"),
            };
            match value.map_or(("<<NULL VALUE>>", None), |value| labels.value(value)) {
                (name, None) => write!(out, "{open}{name}{close}"),
                (name, Some(member)) => write!(out, "{open}{name}#{member}{close}"),
            }
        });
    }
}
