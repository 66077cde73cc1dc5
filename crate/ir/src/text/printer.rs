//! The printer as custom syntax sees it. Nothing here adds a space unless it says so.

use std::fmt;

use crate::{AffineExpr, AffineMap, Attr, AttrConstraint, Block, Name, NamedAttr, Op, Region, Type, Value, Values};

/// Writes text, types and attributes. `write!(printer, …)` works too, for numbers and words: a type or an attribute
/// must go through its method, or it misses its alias.
pub trait AttrPrinter {
    fn text(&mut self, text: &str);
    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>);
    /// In quotes, with escapes.
    fn string(&mut self, text: Name);
    /// `@name`.
    fn symbol_name(&mut self, name: Name);
    fn ty(&mut self, ty: Type);
    fn attr(&mut self, attr: Attr);
    fn attr_without_type(&mut self, attr: Attr);
    /// A property as a format string spells it.
    fn property(&mut self, constraint: &AttrConstraint, attr: Attr);
    /// ` {name = value, …}` with its leading space, or nothing for no entries.
    fn dictionary(&mut self, entries: &[NamedAttr]);

    /// With commas between.
    fn types(&mut self, types: &[Type]) {
        separated(self, types, |printer, &ty| printer.ty(ty));
    }

    /// ` -> type` or ` -> (types)`.
    fn arrow_types(&mut self, types: &[Type]) {
        let is_bare = matches!(types, [only] if only.signature().is_none());
        self.text(if is_bare { " -> " } else { " -> (" });
        self.types(types);
        self.text(if is_bare { "" } else { ")" });
    }

    /// `(inputs) -> results`.
    fn functional_type(&mut self, inputs: &[Type], results: &[Type]) {
        self.text("(");
        self.types(inputs);
        self.text(")");
        self.arrow_types(results);
    }
}

/// Prints each item, with commas between.
pub fn separated<P: AttrPrinter + ?Sized, T>(
    printer: &mut P,
    items: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut P, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            printer.text(", ");
        }
        print(printer, item);
    }
}

/// Which parts of a region print, besides its ops.
#[derive(Clone, Copy, Debug)]
pub struct RegionParts {
    /// The entry block's label and arguments, if it has arguments.
    pub entry_arguments: bool,
    pub terminators: bool,
    /// The label of an entry block that has no ops.
    pub empty_block: bool,
}

impl RegionParts {
    pub const ALL: Self = Self { entry_arguments: true, terminators: true, empty_block: false };
    /// For an op whose syntax has named the entry block's arguments.
    pub const NO_ARGUMENTS: Self = Self { entry_arguments: false, ..Self::ALL };

    pub fn with_terminators(self, terminators: bool) -> Self {
        Self { terminators, ..self }
    }
}

/// Writes the parts of an op.
pub trait OpPrinter: AttrPrinter {
    fn value(&mut self, value: Value<'_>);
    /// `%name: type {attributes}`, or only the name; then its location, if those print.
    fn argument(&mut self, argument: Value<'_>, attributes: &[NamedAttr], typed: bool);
    /// `^name`.
    fn successor(&mut self, block: Block<'_>);
    /// `{ … }`.
    fn region(&mut self, region: Region<'_>, parts: RegionParts);
    /// An op in the generic form, without its results' names.
    fn generic_op(&mut self, op: Op<'_>);
    /// An op in its own syntax, without its results' names or its location.
    fn op_without_results(&mut self, op: Op<'_>);
    /// Starts a line at the op's indentation.
    fn newline(&mut self);
    /// Moves the indentation by this many levels.
    fn indent(&mut self, levels: i32);
    /// An expression with each dimension as `%name`, and each symbol as `symbol(%name)`.
    fn affine_expr_of_operands(&mut self, expr: &AffineExpr, dimensions: Values<'_>, symbols: Values<'_>);

    /// With commas between.
    fn values(&mut self, values: Values<'_>) {
        separated(self, values, Self::value);
    }

    /// The map's results with commas between, over operands that list its dimensions first.
    fn affine_map_of_operands(&mut self, map: &AffineMap, operands: Values<'_>) {
        let split = map.dims as usize;
        separated(self, &map.results, |printer, expr| {
            printer.affine_expr_of_operands(expr, operands.slice(..split), operands.slice(split..));
        });
    }

    /// The op's properties and discardable attributes, but for those named, as [`AttrPrinter::dictionary`] does.
    fn attr_dict(&mut self, op: Op<'_>, elided: &[&str]) {
        self.dictionary(&op.attributes_except(elided));
    }

    /// ` attributes {…}`, or nothing.
    fn attr_dict_with_keyword(&mut self, op: Op<'_>, elided: &[&str]) {
        let entries = op.attributes_except(elided);
        if !entries.is_empty() {
            self.text(" attributes");
            self.dictionary(&entries);
        }
    }
}

impl Op<'_> {
    /// The properties and the discardable attributes together, sorted by name, but for those named.
    pub fn attributes_except(self, elided: &[&str]) -> Vec<NamedAttr> {
        let properties = self.properties().filter(|(name, _)| !elided.contains(name));
        let others = self.attributes().iter().copied().filter(|entry| !elided.contains(&entry.name.as_str()));
        let mut entries: Vec<_> = properties.map(|(name, value)| NamedAttr::new(name, value)).chain(others).collect();
        crate::sort_by_name(&mut entries);
        entries
    }
}
