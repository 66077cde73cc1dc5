//! What LLVM's builder makes of an instruction whose operands are all constants. `None` leaves the instruction.

use passlab_ir::{Int, Type};

pub use super::address::Address;
use super::{Constant, Kind, address, arithmetic};
use crate::target::Target;
use crate::types::{is_scalable, member_count, sequence_parts};

/// LLVM nests expressions without limit. Past this depth they stay instructions, so that printing one needs little stack.
const DEEPEST: usize = 64;

type Scalar<'a> = &'a dyn Fn(&[Constant], Type) -> Option<Constant>;

/// Applies a fold of scalars to them, or to each lane of vectors.
fn by_lane(operands: &[Constant], ty: Type, fold: Scalar<'_>) -> Option<Constant> {
    let Some((element, length)) = sequence_parts(ty).filter(|_| ty.is_vector()) else { return fold(operands, ty) };
    if let Some(lanes) = operands.iter().map(Constant::uniform_member).collect::<Option<Vec<_>>>() {
        return Some(Constant::repeat(ty, fold(&lanes, element)?));
    }
    let lane = |index| fold(&operands.iter().map(|it| it.member(index)).collect::<Option<Vec<_>>>()?, element);
    Some(Constant::aggregate(ty, (0..length).map(lane).collect::<Option<_>>()?))
}

fn is_shallow(constant: &Constant, room: usize) -> bool {
    match &constant.kind {
        _ if room == 0 => false,
        Kind::Cast(_, inner) | Kind::Offset(inner, ..) => is_shallow(inner, room - 1),
        // Halving the room where both sides nest bounds the size too.
        Kind::Binary(_, sides) => {
            let room = if sides.iter().any(|side| side.as_int().is_some()) { room - 1 } else { room / 2 };
            sides.iter().all(|side| is_shallow(side, room))
        }
        _ => true,
    }
}

pub fn binary(name: &str, flags: &str, operands: &[Constant], ty: Type) -> Option<Constant> {
    by_lane(operands, ty, &|sides, ty| {
        let [left, right] = sides else { return None };
        let known = arithmetic::binary(name, left, right).or_else(|| address::low_bits(name, left, right));
        known.or_else(|| address::difference(left, right).filter(|_| name == "sub")).or_else(|| {
            let is_swapped = name != "sub" && left.as_int().is_some();
            let sides = if is_swapped { [right.clone(), left.clone()] } else { [left.clone(), right.clone()] };
            let expression = Constant::new(ty, Kind::Binary(format!("{name}{flags}"), sides.into()));
            (["add", "sub", "xor"].contains(&name) && is_shallow(&expression, DEEPEST)).then_some(expression)
        })
    })
}

pub fn negate(operands: &[Constant], ty: Type) -> Option<Constant> {
    by_lane(operands, ty, &|lanes, _| arithmetic::negate(&lanes[0]))
}

pub fn compare(predicate: &str, operands: &[Constant], ty: Type) -> Option<Constant> {
    by_lane(operands, ty, &|sides, _| arithmetic::compare(predicate, &sides[0], &sides[1]))
}

pub fn select(operands: &[Constant], ty: Type) -> Option<Constant> {
    let choose = |operands: &[Constant], ty| {
        let [condition, yes, no] = operands else { return None };
        Some(match (&condition.kind, &yes.kind, &no.kind) {
            (Kind::Int(value), ..) => if value.is_zero() { no } else { yes }.clone(),
            (Kind::Poison, ..) => Constant::new(ty, Kind::Poison),
            (Kind::Undef, ..) => if yes.is_undefined() { yes } else { no }.clone(),
            (_, Kind::Poison, _) => no.clone(),
            _ => return (yes == no || no.kind == Kind::Poison).then(|| yes.clone()),
        })
    };
    if operands[0].ty.is_vector() { by_lane(operands, ty, &choose) } else { choose(operands, ty) }
}

pub fn cast(target: &Target, name: &'static str, operands: &[Constant], ty: Type) -> Option<Constant> {
    let source = &operands[0];
    if name == "bitcast" && (member_count(source.ty) != member_count(ty) || is_scalable(source.ty) != is_scalable(ty)) {
        return regroup(target, source, ty);
    }
    by_lane(operands, ty, &|lanes, ty| {
        let source = &lanes[0];
        arithmetic::convert(name, source, ty).or_else(|| address::cast_back(target, name, source, ty)).or_else(|| {
            let is_expression = ["trunc", "ptrtoint", "inttoptr", "bitcast", "addrspacecast"].contains(&name);
            (is_expression && is_shallow(source, DEEPEST))
                .then(|| Constant::new(ty, Kind::Cast(name, source.clone().into())))
        })
    })
}

/// A cast of bits between different numbers of lanes.
fn regroup(target: &Target, source: &Constant, ty: Type) -> Option<Constant> {
    const MOST_BITS: u64 = 1 << 14;
    if source.is_undefined() || source.is_zero() {
        return arithmetic::convert("bitcast", source, ty);
    }
    let total = Some(target.bits(ty)).filter(|&bits| bits <= MOST_BITS && !is_scalable(ty))? as u32;
    let place = |index: u32, width: u32| if target.is_big_endian { total - (index + 1) * width } else { index * width };
    let lanes = if source.ty.is_vector() { source.clone().into_members()? } else { vec![source.clone()] };
    let mut bits = Int::zero(total);
    for (index, lane) in (0..).zip(lanes) {
        let value = if let Kind::Float(value) = lane.kind { value.to_bit_pattern() } else { lane.as_int()?.clone() };
        bits = bits.or(&value.resize_unsigned(total).shl(place(index, value.width())));
    }
    let element = ty.element_or_self();
    let width = element.width()?;
    let lane = |index| {
        let part = Constant::int(bits.lshr(place(index, width)).resize_unsigned(width));
        if element.is_float() { arithmetic::convert("bitcast", &part, element) } else { Some(part) }
    };
    if ty.is_vector() {
        Some(Constant::aggregate(ty, (0..total / width).map(lane).collect::<Option<_>>()?))
    } else {
        lane(0)
    }
}

pub fn extract(whole: &Constant, position: &[i64]) -> Option<Constant> {
    position.iter().try_fold(whole.clone(), |outer, &index| outer.member(index as u64))
}

/// Whether [`insert`] will succeed.
pub fn can_insert(whole: &Constant, position: &[i64]) -> bool {
    let Some((&first, rest)) = position.split_first() else { return true };
    whole.has_members() && whole.member(first as u64).is_some_and(|member| can_insert(&member, rest))
}

/// It takes the aggregate, so that a chain of insertions fills in one list.
pub fn insert(whole: Constant, part: Constant, position: &[i64]) -> Option<Constant> {
    let Some((&first, rest)) = position.split_first() else { return Some(part) };
    let ty = whole.ty;
    let mut members = whole.into_members()?;
    let slot = members.get_mut(first as usize)?;
    *slot = insert(std::mem::replace(slot, Constant::new(ty, Kind::Poison)), part, rest)?;
    Some(Constant::aggregate(ty, members))
}

/// The lane that an index names, or within that `None` if it makes the result poison.
fn lane_of(vector: Type, index: &Constant) -> Option<Option<i64>> {
    if index.is_undefined() {
        return Some(None);
    }
    let lane = index.as_int()?.to_u64().filter(|&lane| Some(lane) < member_count(vector));
    (lane.is_some() || !is_scalable(vector)).then_some(lane.map(|lane| lane as i64))
}

pub fn extract_lane(operands: &[Constant], ty: Type) -> Option<Constant> {
    let lane = lane_of(operands[0].ty, &operands[1])?;
    lane.map_or(Some(Constant::new(ty, Kind::Poison)), |lane| extract(&operands[0], &[lane]))
}

pub fn insert_lane(operands: &[Constant], ty: Type) -> Option<Constant> {
    let lane = lane_of(ty, &operands[2])?;
    lane.map_or(Some(Constant::new(ty, Kind::Poison)), |lane| insert(operands[0].clone(), operands[1].clone(), &[lane]))
}

pub fn shuffle(operands: &[Constant], mask: &[i64], ty: Type) -> Option<Constant> {
    let length = member_count(operands[0].ty)?;
    let element = ty.element()?;
    if mask.iter().all(|&lane| lane < 0) {
        return Some(Constant::new(ty, Kind::Poison));
    }
    if is_scalable(ty) {
        return Some(Constant::repeat(ty, operands[0].uniform_member()?));
    }
    let lane = |&lane: &i64| match u64::try_from(lane) {
        Ok(lane) => operands.get((lane / length) as usize)?.member(lane % length),
        Err(_) => Some(Constant::new(element, Kind::Undef)),
    };
    Some(Constant::aggregate(ty, mask.iter().map(lane).collect::<Option<_>>()?))
}
