//! Putting the ids of blocks or threads in place of the induction variables of an `scf.forall`.
//!
//! A loop that is mapped to x, y and z takes each variable from one axis. A linear one numbers all units in a row, and
//! splits that number into its variables. Where there are more units than iterations, a test guards the body.

use passlab_core::arith::{self, AndI, IntPredicate, cmpi, index_constant, value_of};
use passlab_core::scf::{Forall, build_if, build_yield};
use passlab_ir::{AffineExpr, AffineMap, Attr, AttrKind, FoldResult, OpId, Position, Rewriter, Type, ValueId};
use passlab_loops::affine::{composed_apply, composed_apply_op};
use passlab_parallel::gpu::{self, BlockId, Dimension, ThreadId};

/// The first of the cases of a mapping attribute that is a linear dimension.
const FIRST_LINEAR: usize = 3;

const WARPS_IN_GROUP: i64 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Block,
    /// A warpgroup, a warp or one thread, by its number of threads.
    Threads(i64),
    /// A thread by its place in a warp of this size.
    Lane(i64),
}

/// How one loop is spread.
pub(super) struct Spread {
    unit: Unit,
    is_linear: bool,
    /// The iterations along each axis or linear dimension.
    trips: Vec<i64>,
    /// For each induction variable, its place in `trips`.
    places: Vec<usize>,
}

fn product(sizes: &[i64]) -> i64 {
    sizes.iter().fold(1, |product, &size| product.saturating_mul(size))
}

impl Spread {
    pub fn of(forall: Forall<'_>, is_on_blocks: bool, warp_size: i64) -> Result<Self, &'static str> {
        let mapping = forall.mapping().ok_or("scf.forall op requires a mapping attribute")?;
        if mapping.iter().any(|&attr| gpu::mask_of(attr).is_some()) {
            return Err("passlab cannot map a loop that has a #gpu.mask");
        }
        let case = |attr: &Attr| {
            if let AttrKind::Enum { def, value } = attr.kind() { Some((def, value as usize)) } else { None }
        };
        let cases: Vec<_> = mapping.iter().map(case).collect::<Option<_>>().unwrap_or_default();
        if cases.iter().any(|case| case.0 != cases[0].0) {
            return Err("cannot mix different mapping types, use nesting");
        }
        let units = [
            (&gpu::BLOCK, Unit::Block),
            (&gpu::WARPGROUP, Unit::Threads(warp_size.saturating_mul(WARPS_IN_GROUP))),
            (&gpu::WARP, Unit::Threads(warp_size)),
            (&gpu::THREAD, Unit::Threads(1)),
            (&gpu::LANE, Unit::Lane(warp_size)),
        ];
        let unit = cases.first().and_then(|first| units.into_iter().find(|unit| unit.0 == first.0)).map(|unit| unit.1);
        let unit = unit.filter(|&unit| (unit == Unit::Block) == is_on_blocks).ok_or(match is_on_blocks {
            true => "scf.forall op requires a mapping attribute of kind 'block'",
            false => "scf.forall op requires a mapping attribute of kind 'thread' or 'warp'",
        })?;
        let is_linear = cases[0].1 >= FIRST_LINEAR;
        let [lowers, uppers, steps] = forall.ranges().map(|list| {
            let number = |bound| match bound {
                FoldResult::Constant(constant) => Attr::as_i64(constant),
                FoldResult::Value(value) => forall.body().value(value).constant_i64(),
            };
            list.into_iter().map(number).collect::<Vec<_>>()
        });
        let fault = match () {
            () if (1..cases.len()).any(|at| cases[..at].contains(&cases[at])) => {
                "duplicate attribute, cannot map different loops to the same mapping id"
            }
            () if cases.iter().any(|case| (case.1 >= FIRST_LINEAR) != is_linear) => {
                "cannot mix linear and non-linear mapping modes"
            }
            () if lowers.iter().any(|&lower| lower != Some(0)) || steps.iter().any(|&step| step != Some(1)) => {
                "unsupported non-normalized loops"
            }
            () if !forall.results().is_empty() => "only bufferized scf.forall can be mapped",
            () if uppers.contains(&None) => "unsupported dynamic sizes",
            () if uppers.iter().flatten().any(|&trips| trips <= 0) => "a loop without iterations cannot be mapped",
            () if warp_size <= 0 => "the warp size must be positive",
            () if matches!(unit, Unit::Lane(_)) && !is_linear => "lanes have only linear dimensions",
            () => {
                let places: Vec<_> =
                    cases.iter().map(|case| if is_linear { case.1 - FIRST_LINEAR } else { case.1 }).collect();
                let mut trips = vec![1; if is_linear { places.iter().max().map_or(1, |last| last + 1) } else { 3 }];
                places.iter().zip(uppers.into_iter().flatten()).for_each(|(&place, count)| trips[place] = count);
                return Ok(Self { unit, is_linear, trips, places });
            }
        };
        Err(fault)
    }

    pub fn trips(&self) -> &[i64] {
        &self.trips
    }

    /// The grid with one block for each iteration.
    pub fn least_grid(&self) -> Option<[i64; 3]> {
        (self.trips.len() <= 3).then(|| [0, 1, 2].map(|axis| self.trips.get(axis).copied().unwrap_or(1)))
    }

    /// How many blocks or threads run one iteration.
    fn width(&self) -> i64 {
        if let Unit::Threads(count) = self.unit { count } else { 1 }
    }

    /// How many blocks or threads are needed along each axis, or for a linear loop in all.
    fn needed(&self) -> Vec<i64> {
        let mut needed = if self.is_linear { vec![product(&self.trips)] } else { self.trips.clone() };
        needed[0] = needed[0].saturating_mul(self.width());
        needed
    }

    pub fn check_fit(&self, sizes: [i64; 3]) -> Result<(), String> {
        let [needed, available] = [product(&self.needed()), product(&sizes)];
        let overflows = match self.unit {
            Unit::Lane(lanes) => needed > lanes,
            _ if self.is_linear => needed > available,
            _ => self.needed().into_iter().zip(sizes).any(|(needed, available)| needed > available),
        };
        if !self.is_linear && sizes[0] % self.width() != 0 {
            Err(format!("3-D mapping: size of threadIdx.x must be a multiple of {}", self.width()))
        } else if self.unit != Unit::Block && needed > available {
            Err(format!(
                "the number of required parallel resources (blocks or threads) {needed} overflows the number of available \
                 resources {available}"
            ))
        } else if overflows {
            Err("Trying to map to fewer GPU threads than loop iterations but overprovisioning is not yet supported. Try \
                 additional tiling before mapping or map to more threads."
                .into())
        } else {
            Ok(())
        }
    }

    /// Replaces the loop, for a grid or a block of these sizes.
    pub fn apply(&self, rewriter: &mut Rewriter<'_>, forall: OpId, sizes: [i64; 3]) {
        let def = if self.unit == Unit::Block { &BlockId } else { &ThreadId };
        let ids = Dimension::ALL.map(|axis| rewriter.build(def).attr("dimension", Attr::from(axis)).value());
        let (variables, tested, available) = match self.is_linear {
            true => {
                let (variables, tested) = self.split_number(rewriter, ids, sizes);
                (variables, vec![tested], vec![product(&sizes)])
            }
            false => {
                let first = apply(rewriter, AffineExpr::dim(0).floor_div(self.width()), &ids[..1]);
                (vec![first, ids[1], ids[2]], ids.to_vec(), sizes.to_vec())
            }
        };
        let mut tests = Vec::new();
        for ((id, needed), available) in tested.into_iter().zip(self.needed()).zip(available) {
            if needed < available {
                let bound = index_constant(rewriter, needed);
                tests.push(cmpi(rewriter, IntPredicate::Ult, id, bound));
            }
        }
        let mut position = Position::Before(forall);
        if let Some(is_active) = tests.into_iter().reduce(|all, test| arith::binary(rewriter, &AndI, all, test)) {
            let (_, block, _) = build_if(rewriter, is_active, &[], false);
            position = Position::Before(build_yield(rewriter, block, &[]));
        }
        let view = rewriter.view::<Forall>(forall);
        let (work, end) = (view.loop_body().id(), view.in_parallel().id());
        rewriter.erase_op(end);
        rewriter.inline_block(work, position, &self.places.iter().map(|&place| variables[place]).collect::<Vec<_>>());
        rewriter.erase_op(forall);
    }

    /// The index along each linear dimension, and the number that tells whether the unit takes part.
    fn split_number(
        &self,
        rewriter: &mut Rewriter<'_>,
        ids: [ValueId; 3],
        [width, height, _]: [i64; 3],
    ) -> (Vec<ValueId>, ValueId) {
        let [x, y, z] = [0, 1, 2].map(AffineExpr::dim);
        let number = apply(rewriter, x.clone() + y * width + z * (width * height), &ids);
        let (unit, tested) = match self.unit {
            Unit::Lane(lanes) => {
                let lane = apply(rewriter, x.clone().modulo(lanes), &[number]);
                (lane, lane)
            }
            _ => (apply(rewriter, x.clone().floor_div(self.width()), &[number]), number),
        };
        let mut rest = x;
        let mut digits = Vec::new();
        for place in (0..self.trips.len()).rev() {
            let stride = product(&self.trips[..place]);
            digits.push(rest.clone().floor_div(stride));
            rest = rest.modulo(stride);
        }
        let digit = |digit| composed_apply_op(rewriter, &AffineMap::new(1, 0, vec![digit]), &[unit.into()]);
        (digits.into_iter().rev().map(digit).collect(), tested)
    }
}

fn apply(rewriter: &mut Rewriter<'_>, expression: AffineExpr, inputs: &[ValueId]) -> ValueId {
    let inputs: Vec<FoldResult> = inputs.iter().map(|&input| input.into()).collect();
    let result = composed_apply(rewriter, &AffineMap::new(inputs.len() as u32, 0, vec![expression]), &inputs);
    value_of(rewriter, result, Type::INDEX)
}
