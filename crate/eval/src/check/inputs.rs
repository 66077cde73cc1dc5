//! Arguments for a function that was given none: ordinary values first, and then those at the edges of each type.

use fastrand::Rng;
use passlab_core::indexing::checked_product;
use passlab_ir::{DYNAMIC, Float, Type};

use crate::Datum;
use crate::machine::width_of;
use crate::transfer::part_types;

/// The most elements of one argument.
const MOST_ELEMENTS: i64 = 1 << 22;
/// A function with larger arguments gets only the first few lists of them.
const FEW_ELEMENTS: usize = 1 << 12;
const LISTS: usize = 48;
const SMALL_INTEGERS: [i128; 8] = [-1, 0, 1, 2, -7, 3, 8, 5];
const ODD_FLOATS: [f64; 9] = [0.0, -0.0, 1.0, -1.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.1, -2.5];

#[derive(Clone, Copy)]
enum Style {
    /// Small and positive, so that sizes and indices are likely to fit.
    Ordinary,
    /// Every number is this entry of its type's list of edges.
    Edge(usize),
    /// Small, of either sign.
    Small,
    Mixed,
}

struct Source {
    rng: Rng,
    style: Style,
    /// Of every dynamic dimension, so that the shapes of the arguments agree.
    size: i64,
    /// How many more elements the argument may have, counting those of the arrays inside it.
    room: i64,
}

/// The same lists, every time.
pub(super) fn lists_for(types: &[Type], seed: u64) -> Result<Vec<Vec<Datum>>, String> {
    let mut lists = Vec::<Vec<Datum>>::new();
    for number in 0..LISTS {
        let style = match number {
            0 | 1 => Style::Ordinary,
            2..10 => Style::Edge(number - 2),
            _ if number % 2 == 0 => Style::Small,
            _ => Style::Mixed,
        };
        let mut source = Source {
            rng: Rng::with_seed(seed.wrapping_add(number as u64)),
            style,
            size: [5, 8, 3, 7, 1, 4, 0][number % 7],
            room: 0,
        };
        let make = |&ty: &Type| {
            source.room = MOST_ELEMENTS;
            source.datum(ty, false).ok_or_else(|| format!("passlab cannot make up an argument of '{ty}'"))
        };
        let list: Vec<_> = types.iter().map(make).collect::<Result<_, _>>()?;
        let elements: usize = list.iter().map(|datum| datum.elements().len()).sum();
        if !lists.contains(&list) {
            lists.push(list);
        }
        if types.is_empty() || elements * (number + 1) > FEW_ELEMENTS * LISTS / 4 {
            break;
        }
    }
    Ok(lists)
}

impl Source {
    fn datum(&mut self, ty: Type, is_element: bool) -> Option<Datum> {
        if ty.is_shaped() {
            let sized = |&size: &i64| if size == DYNAMIC { self.size } else { size };
            let shape: Vec<_> = ty.shape().unwrap_or(&[DYNAMIC]).iter().map(sized).collect();
            let count = checked_product(&shape)?;
            self.make_room(count)?;
            let elements = (0..count).map(|_| self.datum(ty.element_or_self(), true)).collect::<Option<_>>()?;
            return Some(Datum::Array { shape, elements });
        }
        if let Some(parts) = part_types(ty) {
            self.make_room(parts.len() as i64)?;
            return parts.into_iter().map(|part| self.datum(part, true)).collect::<Option<_>>().map(Datum::list);
        }
        // An array of one value throughout would hide a wrong index.
        let style = match self.style {
            Style::Edge(_) if is_element => [Style::Small, Style::Mixed][self.rng.usize(..2)],
            style => style,
        };
        match ty.float_kind() {
            Some(kind) => {
                Some(Datum::Float(Float::from_f64(kind, self.float(style, Float::largest(kind).to_f64())).to_f64()))
            }
            None => (ty.is_integer() || ty.is_index()).then(|| Datum::Int(self.integer(style, ty))),
        }
    }

    fn make_room(&mut self, count: i64) -> Option<()> {
        (count <= self.room).then(|| self.room -= count)
    }

    fn float(&mut self, style: Style, largest: f64) -> f64 {
        match style {
            Style::Ordinary => f64::from(self.rng.u8(1..32)) / 4.0,
            Style::Edge(at) => ODD_FLOATS[at],
            Style::Small => f64::from(self.rng.i8(-32..32)) / 4.0,
            Style::Mixed => match self.rng.u8(..8) {
                0..4 => ODD_FLOATS[self.rng.usize(..ODD_FLOATS.len())],
                4 => largest,
                _ => (self.rng.f64() - 0.5) * 200.0,
            },
        }
    }

    fn integer(&mut self, style: Style, ty: Type) -> i128 {
        let width = width_of(ty).clamp(1, 64);
        let least = -(1_i128 << (width - 1));
        let number = match style {
            Style::Ordinary => self.rng.i128(1..5),
            Style::Edge(at) => SMALL_INTEGERS[at],
            Style::Small => self.rng.i128(-4..13),
            Style::Mixed => {
                let edges = [least, -least - 1, 1 << 32, (1 << 32) + 1, self.rng.i64(..).into(), -1, 0, 1, 2];
                edges[self.rng.usize(..edges.len())]
            }
        };
        let lowest = if width == 1 || ty.is_unsigned_integer() { 0 } else { least };
        (number - lowest).rem_euclid(1 << width) + lowest
    }
}
