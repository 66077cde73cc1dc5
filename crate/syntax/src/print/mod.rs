//! Printing ops.
//!
//! Ops are written once, into a draft that has gaps for whatever is numbered across the file: aliases, `distinct`
//! attributes and resources. So the drafts of functions can be written in parallel, and only the gaps are filled in
//! order.

mod aliases;
mod blocks;
mod draft;
mod kept;
mod labels;
mod naming;
mod ops;
mod resources;
mod users;

use std::ops::Range;

use passlab_ir::text::{MOST_REPEATED, MOST_REPEATED_IN_ALL, Style, Writer};
use passlab_ir::{
    Context, Diagnostic, Module, Op, OpRef, ResourceGroup, Source, Traits, Value, verify, verify_shallow,
};

use aliases::Aliases;
use draft::Draft;
use labels::Labels;
pub use labels::ValueNames;
pub(crate) use ops::OpWriter;

/// The choices that mlir-opt's printing flags make, and one more for views of the IR.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrintOptions {
    /// Every op in the generic form. This is the only form that is safe for IR that does not verify.
    pub generic: bool,
    /// Each op's and block argument's location.
    pub debug_info: bool,
    /// Locations for people, which cannot be parsed.
    pub pretty_debug_info: bool,
    /// No aliases and no resources.
    pub local_scope: bool,
    /// Leaves out a literal with more elements than this.
    pub elide_elements_above: Option<u64>,
    /// Leaves out a resource whose text is longer than this.
    pub elide_resources_above: Option<u64>,
    /// Writes a literal with more elements than this in hexadecimal.
    pub hex_above: Option<u64>,
    /// `{...}` for each region.
    pub skip_regions: bool,
    /// Sibling regions do not reuse numbers.
    pub unique_ssa_ids: bool,
    /// A comment that lists the users of each value.
    pub value_users: bool,
    /// A value whose location has a name goes by that name.
    pub name_location_prefix: bool,
    /// Values keep the names that they have in [`Printer::source`].
    pub keep_value_names: bool,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self {
            generic: false,
            debug_info: false,
            pretty_debug_info: false,
            local_scope: false,
            elide_elements_above: None,
            elide_resources_above: None,
            hex_above: Style::default().hex_above,
            skip_regions: false,
            unique_ssa_ids: false,
            value_users: false,
            name_location_prefix: false,
            keep_value_names: false,
        }
    }
}

impl PrintOptions {
    fn style(&self) -> Style {
        Style {
            elide_above: self.elide_elements_above,
            hex_above: self.hex_above,
            pretty_locations: self.pretty_debug_info,
        }
    }
}

/// Printed IR, and where each op is in it.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub text: String,
    /// The bytes of each printed op, regions included, in the order in which they start.
    pub ops: Vec<(OpRef, Range<usize>)>,
    /// Whether something was too large to write out without an alias.
    pub has_left_out: bool,
}

/// Turns ops into text. It does not verify them.
#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub options: &'a PrintOptions,
    /// The text that the ops were parsed from.
    pub source: Option<&'a Source>,
    pub resources: &'a [ResourceGroup],
}

impl<'a> Printer<'a> {
    pub fn new(options: &'a PrintOptions) -> Self {
        Self { options, source: None, resources: &[] }
    }

    pub fn for_module(module: &'a Module, options: &'a PrintOptions) -> Self {
        Self { options, source: Some(&module.source), resources: &module.resources }
    }

    /// Whether the text depends on [`Printer::source`].
    pub fn reads_source(&self) -> bool {
        self.options.keep_value_names || self.foreign().is_some()
    }

    /// An op as a file of its own: aliases, the op, a line break, and resources. In local scope, the op alone.
    pub fn print(&self, op: Op<'_>) -> String {
        self.finish(self.draft(op, &[], None), !self.options.local_scope).text
    }

    /// Like [`Printer::print`], but fails where that leaves out what is too large to write without aliases.
    pub fn print_whole(&self, op: Op<'_>) -> Result<String, Diagnostic> {
        let listing = self.finish(self.draft(op, &[], None), !self.options.local_scope);
        if listing.has_left_out {
            let limits =
                format_args!("{} MB in one place, or {} MB in all", MOST_REPEATED >> 20, MOST_REPEATED_IN_ALL >> 20);
            let message =
                format_args!("output is too large: without aliases, shared attributes and locations add over {limits}");
            return Err(Diagnostic::error(op.location(), message));
        }
        Ok(listing.text)
    }

    /// The text of [`Printer::print`], with the place of each op.
    pub fn listing(&self, op: Op<'_>) -> Listing {
        self.listing_of_first(op, usize::MAX)
    }

    /// Like [`Printer::listing`], without the ops after the first `most`, or the aliases that only those use.
    pub fn listing_of_first(&self, op: Op<'_>, most: usize) -> Listing {
        self.finish(self.draft(op, &[], Some(most)), !self.options.local_scope)
    }

    /// An op alone, with no aliases. Its values are numbered as they are inside `ancestors`, the roots of the bodies
    /// around its own, outermost first.
    pub fn print_nested(&self, op: Op<'_>, ancestors: &[Op<'_>]) -> String {
        self.finish(self.draft(op, ancestors, None), false).text
    }

    /// What the values of a body are called when its root is printed. A value that has been erased has no name.
    pub fn value_names(&self, root: Op<'_>) -> impl Fn(Value<'_>) -> Option<String> + use<> {
        let labels = Labels::inside(self, root, &[]);
        move |value| {
            let (name, member) = labels.value(value);
            name.starts_with('%').then(|| member.map_or_else(|| name.into(), |member| format!("{name}#{member}")))
        }
    }

    /// With `most_ops`, it tracks the ops' places.
    fn draft(&self, op: Op<'_>, ancestors: &[Op<'_>], most_ops: Option<usize>) -> Draft {
        let op = op.contents();
        let ancestors = if self.options.local_scope { &[] } else { ancestors };
        let is_scope = |outer: &Op<'_>| self.options.local_scope && outer.has(Traits::ISOLATED_FROM_ABOVE);
        let scope = op.ancestors().find(is_scope).or_else(|| op.ancestors().last()).unwrap_or(op);
        let labels = Labels::inside(self, scope, ancestors);
        let mut writer = OpWriter::new(self, &labels, most_ops.is_some());
        writer.most_ops = most_ops.unwrap_or(usize::MAX);
        writer.op_line(op);
        writer.into_draft()
    }

    fn finish(&self, draft: Draft, is_file: bool) -> Listing {
        let mut writer = Writer::new(self.options.style());
        if !is_file {
            let ops = draft.fill(&mut writer);
            return Listing { text: writer.text, ops, has_left_out: writer.has_left_out };
        }
        let kept = self.define_kept_aliases(&draft, &mut writer);
        let aliases = Aliases::assign(&draft.mentions, &kept, &mut writer);
        aliases.define(&mut writer, false);
        let ops = draft.fill(&mut writer);
        writer.text.push('\n');
        aliases.define(&mut writer, true);
        resources::print(&mut writer, self.resources, self.options.elide_resources_above);
        Listing { text: writer.text, ops, has_left_out: writer.has_left_out }
    }
}

/// Whether an op is safe to print in its custom form. That names the values of its whole body, so all must be valid.
pub fn has_custom_form(op: Op<'_>) -> bool {
    let context = Context::default();
    let op = op.contents();
    (op.parent_op().is_none() || verify_shallow(&context, op.body().root()).is_ok()) && verify(&context, op).is_ok()
}
