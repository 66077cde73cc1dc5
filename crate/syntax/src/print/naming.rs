//! Choosing the names of values and blocks.
//!
//! A region is named whole before the regions inside it, which all start from the counters that it ends with. Where
//! ids must be unique the counters run on instead, from the last nested region to the first.

use std::fmt::Write;
use std::sync::Arc;

use passlab_ir::{Block, Location, LocationKind, Op, Region, Source, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::labels::{Label, Labels, Nested};
use super::{PrintOptions, Printer};

type Word = SmallVec<[u8; 16]>;

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

/// What a body inherits from the regions around it.
pub(super) struct Scope {
    counters: Counters,
    taken: FxHashSet<Word>,
    outer: Option<Arc<Scope>>,
}

pub(super) struct Namer<'a> {
    options: &'a PrintOptions,
    /// Present if values keep their authors' names.
    source: Option<&'a Source>,
    counters: Counters,
    /// The names in the regions that are open, as a set and in order.
    taken: FxHashSet<Word>,
    taken_in_order: Vec<Word>,
    outer: Option<Arc<Scope>>,
    /// The authors' names, which no other value gets.
    reserved: FxHashSet<&'a str>,
}

impl<'a> Namer<'a> {
    pub fn new(printer: &Printer<'a>, outer: Option<Arc<Scope>>) -> Self {
        Self {
            options: printer.options,
            source: printer.source.filter(|_| printer.reads_source()),
            counters: outer.as_ref().map(|scope| scope.counters).unwrap_or_default(),
            taken: FxHashSet::default(),
            taken_in_order: Vec::new(),
            outer,
            reserved: FxHashSet::default(),
        }
    }

    /// Names all inside `op`, and the op itself unless the body around it has done that.
    pub fn name(&mut self, op: Op<'_>, is_outermost: bool) -> Labels {
        let mut labels = Labels::empty(op.body());
        let reserved = self.authors_names(op);
        let outer_reserved = std::mem::replace(&mut self.reserved, reserved);
        let start = self.counters;
        if is_outermost {
            self.op(&mut labels, op);
        }
        op.regions().rev().for_each(|region| self.region(&mut labels, region, start));
        self.reserved = outer_reserved;
        labels
    }

    fn has_unique_ids(&self) -> bool {
        self.options.unique_ssa_ids || self.options.generic
    }

    fn region(&mut self, labels: &mut Labels, region: Region<'_>, start: Counters) {
        if !self.has_unique_ids() {
            self.counters = start;
        }
        let outer_names = self.taken_in_order.len();
        if let Some((op, suggest)) = region.parent_op().and_then(|op| Some((op, op.def().argument_names?)))
            && !self.options.generic
        {
            suggest(op, &mut |value, hint| {
                if value.parent_region() == Some(region) {
                    self.value(labels, value, hint);
                }
            });
        }
        let mut holders = SmallVec::<[Op<'_>; 8]>::new();
        for (number, block) in region.blocks().enumerate() {
            labels.blocks[block.id().index()] = Some(number as u32);
            self.arguments(labels, block, number == 0);
            for op in block.ops() {
                self.op(labels, op);
                holders.extend((op.has_inline_regions() || op.is_stub()).then_some(op));
            }
        }
        self.nested(labels, &holders);
        for word in self.taken_in_order.drain(outer_names..) {
            self.taken.remove(&word);
        }
    }

    fn nested(&mut self, labels: &mut Labels, holders: &[Op<'_>]) {
        let counters = self.counters;
        let mut scope = None;
        for &op in holders.iter().rev() {
            if !op.is_stub() {
                op.regions().rev().for_each(|region| self.region(labels, region, counters));
            } else if self.has_unique_ids() {
                labels.nested.insert(op.id(), Nested::Named(Box::new(self.name(op.contents(), false))));
            } else {
                let make = || Arc::new(Scope { counters, taken: self.taken.clone(), outer: self.outer.clone() });
                labels.nested.insert(op.id(), Nested::Pending(scope.get_or_insert_with(make).clone()));
            }
        }
    }

    fn arguments(&mut self, labels: &mut Labels, block: Block<'_>, is_entry: bool) {
        for argument in block.arguments() {
            if is_named(labels, argument) {
                continue;
            }
            let mut hint = String::new();
            if is_entry {
                hint = ["arg", itoa::Buffer::new().format(self.counters.argument)].concat();
                self.counters.argument += 1;
            }
            self.value(labels, argument, &hint);
        }
    }

    fn op(&mut self, labels: &mut Labels, op: Op<'_>) {
        let Some(first) = op.results().get(0) else {
            if self.options.value_users {
                labels.ops.insert(op.id(), self.next_number());
            }
            return;
        };
        if self.authors_name(first).is_some() {
            let starts_group = |result: &Value<'_>| {
                *result == first || !result.name().is_empty() && result.name() != op.result(result.index() - 1).name()
            };
            op.results().filter(starts_group).for_each(|result| self.value(labels, result, ""));
        } else if let Some(suggest) = op.def().result_names.filter(|_| !self.options.generic) {
            suggest(op, &mut |value, hint| self.value(labels, value, hint));
        }
        if !is_named(labels, first) {
            self.value(labels, first, "");
        }
        if op.results().len() == 1 {
            return;
        }
        // A result without a name joins the group of the one before it.
        for result in op.results().skip(1) {
            let index = result.id().index();
            if !is_named(labels, result) {
                let member = *labels.values[index - 1].member.get_or_insert(0) + 1;
                labels.values[index] = Label { member: Some(member), ..labels.values[index - 1] };
            }
        }
    }

    /// Names a value after its author, its location or the hint. With none of them, it gets a number.
    #[inline]
    fn value(&mut self, labels: &mut Labels, value: Value<'_>, hint: &str) {
        let text = &mut labels.text;
        let start = text.len();
        text.push('%');
        if hint.is_empty() && self.source.is_none() && !self.options.name_location_prefix {
            text.push_str(itoa::Buffer::new().format(self.next_number()));
        } else {
            self.push_name(text, value, hint);
        }
        labels.values[value.id().index()] = Label { start: start as u32, end: text.len() as u32, member: None };
    }

    fn push_name(&mut self, text: &mut String, value: Value<'_>, hint: &str) {
        let start = text.len();
        let kept = self.authors_name(value);
        let located = self.options.name_location_prefix.then(|| location_name(value.location())).flatten();
        let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
        match (kept, kept.or(located).unwrap_or(hint)) {
            (Some(word), _) if self.take(word) => text.push_str(word),
            (_, word) if word.is_empty() || kept.is_some_and(is_number) => {
                text.push_str(itoa::Buffer::new().format(self.next_number()));
            }
            (_, word) => {
                push_sanitized(text, word);
                let stem_end = text.len();
                while self.reserved.contains(&text[start..]) || !self.take(&text[start..]) {
                    text.truncate(stem_end);
                    text.push('_');
                    text.push_str(itoa::Buffer::new().format(self.counters.conflict));
                    self.counters.conflict += 1;
                }
            }
        }
    }

    #[inline]
    fn next_number(&mut self) -> u32 {
        loop {
            let number = self.counters.value;
            self.counters.value += 1;
            if self.source.is_none() || self.take_number(number) {
                return number;
            }
        }
    }

    /// Authors use numbers as names too.
    fn take_number(&mut self, number: u32) -> bool {
        let mut digits = itoa::Buffer::new();
        let word = digits.format(number);
        !self.reserved.contains(word) && self.take(word)
    }

    /// Claims a name for the rest of the region, unless it is in use.
    fn take(&mut self, word: &str) -> bool {
        let mut scopes = std::iter::successors(self.outer.as_deref(), |scope| scope.outer.as_deref());
        let is_free = !scopes.any(|scope| scope.taken.contains(word.as_bytes()))
            && self.taken.insert(Word::from_slice(word.as_bytes()));
        self.taken_in_order.extend(is_free.then(|| Word::from_slice(word.as_bytes())));
        is_free
    }

    fn authors_name(&self, value: Value<'_>) -> Option<&'a str> {
        self.source?.slice(value.name())?.strip_prefix('%')
    }

    fn authors_names(&self, op: Op<'_>) -> FxHashSet<&'a str> {
        let mut names = FxHashSet::default();
        for op in op.walk().take_while(|_| self.source.is_some()).filter(|op| !op.is_stub()) {
            let arguments = op.regions().flat_map(Region::blocks).flat_map(Block::arguments);
            names.extend(op.results().chain(arguments).filter_map(|value| self.authors_name(value)));
        }
        names
    }
}

fn is_named(labels: &Labels, value: Value<'_>) -> bool {
    labels.values[value.id().index()].end > 0
}

/// The first name inside a location.
fn location_name(location: Location) -> Option<&'static str> {
    location.find_map(&|kind| if let LocationKind::Named { name, .. } = kind { Some(name.as_str()) } else { None })
}

/// Makes a word a valid name that cannot be taken for a number.
fn push_sanitized(text: &mut String, word: &str) {
    let is_valid = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'.' | b'_' | b'-');
    if word.bytes().next().is_some_and(|first| first.is_ascii_digit() || !is_valid(first) && first != b' ') {
        text.push('_');
    }
    if word.bytes().all(is_valid) {
        return text.push_str(word);
    }
    for byte in word.bytes() {
        match byte {
            b' ' => text.push('_'),
            _ if is_valid(byte) => text.push(byte.into()),
            _ => _ = write!(text, "{byte:X}"),
        }
    }
}
