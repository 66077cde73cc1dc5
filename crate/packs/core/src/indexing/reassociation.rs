//! Which dimensions of an expanded shape make up each dimension of a collapsed one.

use std::ops::Range;

use passlab_ir::{Attr, DYNAMIC, Departure, I64ArrayAttr, Op, Type, Verified, ensure, property_kinds};

use super::{checked_product, count_dynamic, product};

pub static SIZE_OVERFLOW: Departure = Departure {
    name: "size-overflow",
    reference: "mlir-opt writes a size that has wrapped around 64 bits into a type",
};

property_kinds! {
    pub IndexLists "Array of 64-bit integer array attributes", list of Attr {
        Array, |attr| attr.as_array_of(|list| I64ArrayAttr::read(list).is_some()), Attr::array
    }
}

/// For each collapsed dimension, its run of expanded ones. There are no runs if all collapse into a scalar.
#[derive(Clone, Debug, PartialEq)]
pub struct Reassociation {
    pub groups: Vec<Range<usize>>,
}

fn lists(op: Op<'_>) -> impl Iterator<Item = &'static [Attr]> + Clone {
    op.attr("reassociation").and_then(Attr::as_array).unwrap_or_default().iter().filter_map(|list| list.as_array())
}

impl Reassociation {
    /// That of a verified op.
    pub fn of(op: Op<'_>) -> Self {
        Self::from_lengths(lists(op).map(<[Attr]>::len))
    }

    pub fn from_lengths(lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut end = 0;
        let group = |length| {
            end += length;
            end - length..end
        };
        Self { groups: lengths.into_iter().map(group).collect() }
    }

    pub fn attr(&self) -> Attr {
        let index = |index| Attr::integer(Type::I64, index as i64);
        let list = |group: &Range<usize>| Attr::array(&group.clone().map(index).collect::<Vec<_>>());
        Attr::array(&self.groups.iter().map(list).collect::<Vec<_>>())
    }

    pub fn collapse(&self, expanded: &[i64]) -> Vec<i64> {
        self.groups.iter().map(|group| product(&expanded[group.clone()])).collect()
    }

    /// Like [`Reassociation::collapse`], unless a size would not fit: then `op` stays as it is.
    pub fn checked_collapse(&self, op: Op<'_>, expanded: &[i64]) -> Option<Vec<i64>> {
        let fits = |sizes: &[i64]| sizes.contains(&DYNAMIC) || checked_product(sizes).is_some();
        if !self.groups.iter().all(|group| fits(&expanded[group.clone()])) {
            return op.decline_by(&SIZE_OVERFLOW);
        }
        Some(self.collapse(expanded))
    }

    /// Checks the reassociation of `op` against its two types, which have ranks.
    pub fn verify(op: Op<'_>, expanded_type: Type, collapsed_type: Type) -> Verified {
        let expanded = expanded_type.shape().unwrap_or_default();
        let collapsed = collapsed_type.shape().unwrap_or_default();
        let rank = collapsed.len();
        let count = lists(op).count();
        ensure!(op, lists(op).all(|list| !list.is_empty()), "reassociation indices must not be empty");
        ensure!(
            op,
            expanded.len() >= rank,
            "expected the expanded type, '{expanded_type}' to have a higher (or same) rank than the collapsed type, \
             '{collapsed_type}'."
        );
        ensure!(
            op,
            rank == count,
            "expected collapsed rank ({rank}) to equal the number of reassociation maps ({count})."
        );
        let named = lists(op).flatten().filter_map(|index| index.as_i64()).max().map(|last| last.saturating_add(1));
        if let Some(named) = named.filter(|&named| named != expanded.len() as i64) {
            let rank = expanded.len();
            let message = format_args!("to have size equal to the expanded rank ({rank}), but it is  {named}.");
            return Err(op.error(format_args!("expected reassociation map #0 {message}")));
        }
        let reassociation = Self::of(op);
        for (index, (list, group)) in lists(op).zip(&reassociation.groups).enumerate() {
            let is_run = list.iter().zip(group.clone()).all(|(named, next)| named.as_i64() == Some(next as i64));
            ensure!(op, is_run, "expected reassociation map #{index} to be valid and contiguous.");
        }
        for (index, (size, &given)) in reassociation.collapse(expanded).into_iter().zip(collapsed).enumerate() {
            ensure!(
                op,
                size == given || size != DYNAMIC,
                "expected dimension {index} of collapsed type to be dynamic since one or more of the corresponding \
                 dimensions in the expanded type is dynamic"
            );
            ensure!(op, size == given, "expected dimension {index} of collapsed type to be static value of {size}");
        }
        Ok(())
    }

    /// This collapse and then `next`, as one.
    pub fn followed_by(&self, next: &Self) -> Self {
        let join = |group: &Range<usize>| self.groups[group.start].start..self.groups[group.end - 1].end;
        Self { groups: next.groups.iter().map(join).collect() }
    }

    /// The collapse that must follow this one to give `coarser`, if there is one.
    pub fn remainder_to(&self, coarser: &Self) -> Option<Self> {
        let mut rest = self.groups.iter();
        let length = |group: &Range<usize>| Some(rest.position(|finer| finer.end == group.end)? + 1);
        coarser.groups.iter().map(length).collect::<Option<Vec<_>>>().map(Self::from_lengths)
    }

    /// The one way, but for where dimensions of size 1 go, to collapse one shape into another of lower rank.
    pub fn between(expanded: &[i64], collapsed: &[i64]) -> Option<Self> {
        if expanded.len() <= collapsed.len() {
            return None;
        }
        if collapsed.is_empty() {
            return expanded.iter().all(|&size| size == 1 || size == DYNAMIC).then(|| Self::from_lengths([]));
        }
        let reversed = |shape: &[i64]| shape.iter().rev().copied().collect::<Vec<_>>();
        let forward = earliest_ends(expanded, collapsed)?;
        let backward = earliest_ends(&reversed(expanded), &reversed(collapsed))?;
        let latest = backward.iter().rev().skip(1).map(|end| expanded.len() - end);
        let is_unambiguous =
            forward.iter().zip(latest).all(|(&a, b)| expanded[a.min(b)..a.max(b)].iter().all(|&size| size == 1));
        let starts = std::iter::once(&0).chain(&forward);
        is_unambiguous.then(|| Self { groups: starts.zip(&forward).map(|(&start, &end)| start..end).collect() })
    }

    /// Whether no group has two dynamic sizes, whose split its product would not tell.
    pub fn determines(&self, expanded: &[i64]) -> bool {
        self.groups.iter().all(|group| count_dynamic(&expanded[group.clone()]) < 2)
    }
}

/// Where each group ends if each takes as few dimensions as it can.
fn earliest_ends(expanded: &[i64], collapsed: &[i64]) -> Option<Vec<usize>> {
    let mut ends: Vec<usize> = Vec::new();
    for (index, &size) in collapsed.iter().enumerate() {
        let from = ends.last().copied().unwrap_or(0);
        let rest = &expanded[from..];
        let run = match size {
            DYNAMIC => 0..rest.iter().position(|&next| next == DYNAMIC)? + 1,
            _ => first_run_of_size(rest, size)?,
        };
        if run.start > 0 {
            // Only a dynamic group can take on the dimensions that were skipped.
            *ends.last_mut().filter(|_| collapsed[index - 1] == DYNAMIC)? += run.start;
        }
        ends.push(from + run.end);
    }
    let last = ends.last_mut()?;
    let takes_rest = collapsed.last() == Some(&DYNAMIC) || expanded[*last..].iter().all(|&size| size == 1);
    *last = expanded.len();
    takes_rest.then_some(ends)
}

fn first_run_of_size(shape: &[i64], wanted: i64) -> Option<Range<usize>> {
    let mut start = 0;
    let mut size = 1i64;
    for (index, &next) in shape.iter().enumerate() {
        if next == DYNAMIC {
            (start, size) = (index + 1, 1);
            continue;
        }
        size = size.checked_mul(next)?;
        while size > wanted && start < index {
            size = size.checked_div(shape[start])?;
            start += 1;
        }
        if size == wanted {
            return Some(start..index + 1);
        }
    }
    None
}
