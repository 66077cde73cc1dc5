//! Whether one outcome may stand for another.
//!
//! Anything may stand for undefined behaviour, and any value for poison. Floats must be the same, down to the sign of
//! zero, unless an op has run that may round freely.

use crate::{Datum, Outcome, Returned, StopKind};

/// How far a float may be from the one before.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    /// A share of the largest float beside it. With none, the two must be the same.
    share: Option<f64>,
    /// What rounding can leave of a product of two arguments, which remains when such products cancel.
    residue: f64,
}

fn largest_float(datum: &Datum) -> f64 {
    match datum {
        Datum::Float(number) if number.is_finite() => number.abs(),
        Datum::Array { .. } => datum.elements().iter().map(largest_float).fold(0.0, f64::max),
        _ => 0.0,
    }
}

/// The difference in words, such as "the result was 0, and is now -1". Both outcomes are the program's own.
pub(super) fn difference(before: &Outcome, after: &Outcome, tolerance: Tolerance) -> Option<String> {
    let ending = match (&before.result, &after.result) {
        (Err(stop), _) if stop.kind == StopKind::Undefined => return None,
        (Ok(before), Ok(after)) => tolerance.in_returned(before, after),
        (Err(before), Err(after)) if before.kind == after.kind => None,
        (Ok(_), Err(stop)) => return Some(format!("the function returned, and now stops: {stop}")),
        (Err(stop), Ok(_)) => return Some(format!("the function stopped ({stop}), and now returns")),
        (Err(before), Err(after)) => {
            return Some(format!("the function stopped ({before}), and now stops otherwise: {after}"));
        }
    };
    ending.or_else(|| tolerance.in_output(&before.output, &after.output))
}

impl Tolerance {
    /// The square of `share` is about one rounding.
    pub(super) fn new(share: Option<f64>, arguments: &[Datum]) -> Self {
        let largest = arguments.iter().map(largest_float).fold(0.0, f64::max);
        Self { share, residue: (share.unwrap_or(0.0) * largest).powi(2) }
    }

    fn in_returned(self, before: &Returned, after: &Returned) -> Option<String> {
        let results =
            before.results.iter().zip(&after.results).enumerate().map(|(at, pair)| match before.results.len() {
                1 => ("the result".into(), pair),
                _ => (format!("result {at}"), pair),
            });
        let buffers = before.buffers.iter().zip(&after.buffers).enumerate();
        let buffers =
            buffers.filter_map(|(at, (old, new))| Some((format!("argument {at}"), old.as_ref().zip(new.as_ref())?)));
        results.chain(buffers).find_map(|(name, (old, new))| {
            if *old != Datum::Poison && old.shape() != new.shape() {
                return Some(format!("the shape of {name} was {:?}, and is now {:?}", old.shape(), new.shape()));
            }
            let at = self.first_change(old, new)?;
            let place = if old.shape().is_empty() {
                name
            } else {
                format!("element {:?} of {name}", position(at, old.shape()))
            };
            Some(format!("{place} was {}, and is now {}", old.elements()[at], new.elements()[at]))
        })
    }

    /// The first element of `new` that cannot stand for that of `old`.
    fn first_change(self, old: &Datum, new: &Datum) -> Option<usize> {
        let finite = old.elements().iter().filter_map(Datum::as_f64).filter(|number| number.is_finite());
        let scale = finite.fold(1.0, |scale, number| number.abs().max(scale));
        old.elements().iter().zip(new.elements()).position(|pair| match pair {
            (Datum::Poison, _) => false,
            (&Datum::Float(old), &Datum::Float(new)) => !self.admits(old, new, scale),
            (old @ Datum::Array { .. }, new @ Datum::Array { .. }) => self.first_change(old, new).is_some(),
            (old, new) => old != new,
        })
    }

    fn admits(self, old: f64, new: f64, scale: f64) -> bool {
        match self.share {
            None => old.to_bits() == new.to_bits() || (old.is_nan() && new.is_nan()),
            // Another order of operations may overflow where this one did not, or the other way round.
            Some(share) => !old.is_finite() || !new.is_finite() || (old - new).abs() <= share * scale + self.residue,
        }
    }

    fn in_output(self, before: &str, after: &str) -> Option<String> {
        let mut old = before.lines();
        let mut new = after.lines();
        let shown = |line: Option<&str>| {
            line.map_or("missing".into(), |line| format!("{:?}", line.chars().take(200).collect::<String>()))
        };
        for number in 1.. {
            match (old.next(), new.next()) {
                (None, None) => break,
                (Some(old), Some(new)) if old == new || self.is_alike(old, new) => {}
                (old, new) => {
                    return Some(format!("line {number} of the output was {}, and is now {}", shown(old), shown(new)));
                }
            }
        }
        None
    }

    /// Addresses may differ, and so may the sign of a NaN.
    fn is_alike(self, old: &str, new: &str) -> bool {
        let words = |line| {
            str::split(line, |letter: char| letter.is_whitespace() || ",()[]".contains(letter))
                .filter(|word| !word.is_empty())
        };
        let is_alike = |(old, new): (&str, &str)| match (old.parse::<f64>(), new.parse::<f64>()) {
            (Ok(old), Ok(new)) if self.share.is_some() || old.is_nan() => self.admits(old, new, old.abs().max(1.0)),
            _ => old == new || (old.starts_with("0x") && new.starts_with("0x")),
        };
        // A memref is printed with its layout, which is a pass's to choose.
        let is_header = |line: &str| line.contains("base@ = 0x");
        (is_header(old) && is_header(new))
            || (words(old).count() == words(new).count() && words(old).zip(words(new)).all(is_alike))
    }
}

fn position(mut place: usize, shape: &[i64]) -> Vec<i64> {
    let mut position = shape.to_vec();
    for index in position.iter_mut().rev() {
        let size = *index as usize;
        *index = (place % size) as i64;
        place /= size;
    }
    position
}
