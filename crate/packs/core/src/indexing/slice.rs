//! The offsets, sizes and strides with which an op picks part of a tensor or a memref.

use passlab_ir::{Body, DYNAMIC, FoldResult, I64Array, Op, OpBuilder, PropertyKind, Values, Verified};

use super::{all_known_as, count_dynamic, known, make_constants_static, mixed, verify_index_list, with_list};

/// An op keeps these as its last operands `offsets`, `sizes` and `strides`, and the properties `static_offsets` and so on.
#[derive(Clone, Debug, PartialEq)]
pub struct Slice {
    pub offsets: Vec<FoldResult>,
    pub sizes: Vec<FoldResult>,
    pub strides: Vec<FoldResult>,
}

const LISTS: [(&str, &str); 3] =
    [("offsets", "static_offsets"), ("sizes", "static_sizes"), ("strides", "static_strides")];

fn stored(op: Op<'_>) -> [(&'static [i64], Values<'_>); 3] {
    LISTS.map(|(values, statics)| {
        let statics = op.attr(statics).and_then(I64Array::read).unwrap_or_default();
        (statics, op.values_named(values).expect("the op takes a slice"))
    })
}

impl Slice {
    pub fn of(op: Op<'_>) -> Self {
        let [offsets, sizes, strides] = stored(op).map(|(statics, values)| mixed(statics, values));
        Self { offsets, sizes, strides }
    }

    /// Adds the three lists to an op whose earlier operands are there already.
    pub fn add_to<'r, 'a>(&self, builder: OpBuilder<'r, 'a>) -> OpBuilder<'r, 'a> {
        let lists = LISTS.iter().zip([&self.offsets, &self.sizes, &self.strides]);
        lists.fold(builder, |builder, ((_, name), list)| with_list(builder, name, list))
    }

    /// Makes the constants static in the first list that has any, and tells whether there was one.
    pub fn make_constants_static(&mut self, body: &Body, accepts_stride: fn(i64) -> bool) -> bool {
        make_constants_static(body, &mut self.offsets, |offset| offset >= 0)
            || make_constants_static(body, &mut self.sizes, |size| size >= 0)
            || make_constants_static(body, &mut self.strides, accepts_stride)
    }

    /// Whether it is known to take every element of this shape, in order.
    pub fn is_all_of(&self, body: &Body, shape: &[i64]) -> bool {
        all_known_as(body, &self.offsets, 0)
            && all_known_as(body, &self.strides, 1)
            && self.sizes.iter().zip(shape).all(|(&size, &whole)| known(body, size) == Some(whole))
    }

    /// Whether it may lie within this shape, for all that its static entries and its constants tell.
    pub fn may_fit(&self, body: &Body, shape: &[i64]) -> bool {
        let numbers =
            |list: &[FoldResult]| list.iter().map(|&it| known(body, it).unwrap_or(DYNAMIC)).collect::<Vec<_>>();
        overrun(shape, [&numbers(&self.offsets), &numbers(&self.sizes), &numbers(&self.strides)]).is_none()
    }

    /// Checks the lists of `op`: that they agree, and have this many offsets, and `rank` sizes and strides.
    pub fn verify(op: Op<'_>, offset_count: usize, rank: usize) -> Verified {
        let fail = |message: &dyn std::fmt::Display| Err(op.plain_error(message));
        let lists = stored(op);
        for ((name, _), (statics, values)) in [1, 2, 0].map(|index| (LISTS[index], &lists[index])) {
            let given = values.len();
            let needed = count_dynamic(statics);
            if given != needed {
                return fail(&format_args!(
                    "expected the number of '{name}' to match the number of dynamic entries in 'static_{name}' \
                     ({given} vs {needed})"
                ));
            }
        }
        let [offsets, sizes, strides] = [0, 1, 2].map(|index| lists[index].0.len());
        for (first, left, second, right) in [("offsets", offsets, "sizes", sizes), ("sizes", sizes, "strides", strides)]
        {
            if left != right && (first, left, offset_count) != ("offsets", 1, 1) {
                return fail(&format_args!(
                    "expected mixed {first} rank to match mixed {second} rank ({left} vs {right}) so the rank of the \
                     result type is well-formed."
                ));
            }
        }
        for ((what, length), (statics, values)) in
            [("offset", offset_count), ("size", rank), ("stride", rank)].iter().zip(&lists)
        {
            verify_index_list(op, what, *length, statics, values.clone())?;
        }
        for ((name, _), (statics, _)) in LISTS.iter().zip(&lists[..2]) {
            if let Some(negative) = statics.iter().find(|&&index| index < 0 && index != DYNAMIC) {
                return fail(&format_args!("expected {name} to be non-negative, but got {negative}"));
            }
        }
        Ok(())
    }

    /// Checks that the static entries of the lists of `op` stay within this shape.
    pub fn verify_bounds(op: Op<'_>, shape: &[i64]) -> Verified {
        overrun(shape, stored(op).map(|(statics, _)| statics)).map_or(Ok(()), |message| Err(op.plain_error(message)))
    }
}

fn overrun(shape: &[i64], [offsets, sizes, strides]: [&[i64]; 3]) -> Option<String> {
    let dimensions = shape.iter().zip(offsets).zip(sizes.iter().zip(strides));
    dimensions.enumerate().find_map(|(index, ((&limit, &offset), (&size, &stride)))| {
        if limit == DYNAMIC || offset == DYNAMIC {
            return None;
        }
        if offset >= limit {
            return Some(format!("offset {index} is out-of-bounds: {offset} >= {limit}"));
        }
        let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
        (size != DYNAMIC && stride != DYNAMIC && last >= limit.into())
            .then(|| format!("slice along dimension {index} runs out-of-bounds: {last} >= {limit}"))
    })
}

/// Which dimensions of size 1 must go for `full` to become `reduced`, if that can be done. The last such ones go.
pub fn dropped_dimensions(full: &[i64], reduced: &[i64]) -> Option<Vec<bool>> {
    dropped_dimensions_by(full, reduced, |size, kept| size == kept)
}

/// Like [`dropped_dimensions`], where `matches` tells whether a size of `full` can be one of `reduced`.
pub fn dropped_dimensions_by(full: &[i64], reduced: &[i64], matches: fn(i64, i64) -> bool) -> Option<Vec<bool>> {
    let mut rest = reduced.iter().peekable();
    let dropped = full.iter().map(|&size| match rest.next_if(|&&kept| matches(size, kept)) {
        Some(_) => Some(false),
        None => (size == 1).then_some(true),
    });
    dropped.collect::<Option<_>>().filter(|_| rest.peek().is_none())
}

/// `shape` without as many of its first dimensions of size 1 as it takes to have this rank.
pub fn without_leading_units(shape: &[i64], rank: usize) -> Vec<i64> {
    let mut excess = shape.len().saturating_sub(rank);
    let is_kept = |&size: &i64| {
        let is_dropped = size == 1 && excess > 0;
        excess -= usize::from(is_dropped);
        !is_dropped
    };
    shape.iter().copied().filter(is_kept).collect()
}
