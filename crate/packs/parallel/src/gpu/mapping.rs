//! The attributes that say which of a GPU's processors run a dimension of a loop.

use passlab_ir::text::{AttrParser, AttrPrinter, Delimiter, Parsed, list};
use passlab_ir::{AffineMap, Attr, AttrDef, EnumDef, EnumStorage, PropertyKind, Type, enum_attr};

/// The first three are the axes of the hardware. A linear dimension is one of the loop's own, over all units in a row.
const AXES: &[(&str, u64)] = &[
    ("x", 0),
    ("y", 1),
    ("z", 2),
    ("linear_dim_0", 3),
    ("linear_dim_1", 4),
    ("linear_dim_2", 5),
    ("linear_dim_3", 6),
    ("linear_dim_4", 7),
    ("linear_dim_5", 8),
    ("linear_dim_6", 9),
    ("linear_dim_7", 10),
    ("linear_dim_8", 11),
    ("linear_dim_9", 12),
];

const fn unit(name: &'static str) -> EnumDef {
    EnumDef { storage: EnumStorage::Angled(name), cases: AXES, separator: None }
}

/// `#gpu.block<x>`, and its like, for the `mapping` of an `scf.forall`.
pub static BLOCK: EnumDef = unit("gpu.block");
pub static WARPGROUP: EnumDef = unit("gpu.warpgroup");
pub static WARP: EnumDef = unit("gpu.warp");
pub static THREAD: EnumDef = unit("gpu.thread");
pub static LANE: EnumDef = unit("gpu.lane");
pub static MEMORY_SPACE: EnumDef =
    EnumDef { cases: &[("global", 1), ("workgroup", 2), ("private", 3)], ..unit("gpu.memory_space") };

/// `#gpu.mask<5>`: a bit for each unit that takes part.
pub static MASK: AttrDef = AttrDef {
    name: "gpu.mask",
    parse: |parser| {
        parser.expect("<")?;
        let bits = parser.unsigned(64)?;
        parser.expect(">").map(|()| Attr::dialect(&MASK, &[Attr::integer(Type::I64, bits as i64)]))
    },
    print: |printer, attr| write!(printer, "<{}>", mask_of(attr).unwrap_or_default()),
    alias: "",
};

pub fn mask_of(attr: Attr) -> Option<u64> {
    Some(attr.parameters_of(&MASK)?.first()?.as_i64()? as u64)
}

enum_attr! {
    /// What runs a dimension of an `scf.parallel`. But for the last, these are in the order of a launch's sizes.
    pub Processor "processor for loop mapping": Integer(64) {
        BlockX = 0 "block_x", BlockY = 1 "block_y", BlockZ = 2 "block_z",
        ThreadX = 3 "thread_x", ThreadY = 4 "thread_y", ThreadZ = 5 "thread_z", Sequential = 6 "sequential",
    }
}

/// The attribute of an `scf.parallel` that holds a [`LoopMapping`] for each dimension.
pub const LOOP_MAPPING: &str = "mapping";

pub static LOOP_DIM_MAP: AttrDef =
    AttrDef { name: "gpu.loop_dim_map", parse: parse_loop_mapping, print: print_loop_mapping, alias: "" };

/// `#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>`.
#[derive(Clone, Copy)]
pub struct LoopMapping<'a> {
    pub processor: Processor,
    /// Applied to the induction variable that the processor's id stands for.
    pub map: &'a AffineMap,
    /// From the number of iterations to that of processors.
    pub bound: &'a AffineMap,
}

impl LoopMapping<'_> {
    pub fn of(attr: Attr) -> Option<Self> {
        let &[processor, map, bound] = attr.parameters_of(&LOOP_DIM_MAP)? else { return None };
        Some(Self { processor: Processor::read(processor)?, map: map.as_affine_map()?, bound: bound.as_affine_map()? })
    }

    pub fn attr(self) -> Attr {
        Attr::dialect(&LOOP_DIM_MAP, &[self.processor.into(), Attr::affine_map(self.map), Attr::affine_map(self.bound)])
    }
}

fn parse_loop_mapping(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    const FIELDS: [&str; 3] = ["processor", "map", "bound"];
    let mut values = [None; 3];
    list(parser, Delimiter::Angles, |parser| {
        let name = parser.keyword()?;
        parser.expect("=")?;
        let index = FIELDS.iter().position(|field| *field == name.as_str()).filter(|&index| values[index].is_none());
        let index =
            index.ok_or_else(|| parser.error(&format_args!("duplicate or unknown struct parameter name: {name}")))?;
        values[index] = Some(if index == 0 { parser.property(Processor::CONSTRAINT)? } else { parser.affine_map()? });
        Ok(())
    })?;
    match values {
        [Some(processor), Some(map), Some(bound)] if Processor::read(processor).is_some() => {
            Ok(Attr::dialect(&LOOP_DIM_MAP, &[processor, map, bound]))
        }
        _ => Err(parser.error_at(parser.name_position(), &"expected a processor, a map and a bound")),
    }
}

fn print_loop_mapping(printer: &mut dyn AttrPrinter, attr: Attr) {
    if let Some(LoopMapping { processor, map, bound }) = LoopMapping::of(attr) {
        write!(printer, "<processor = {}, map = {map}, bound = {bound}>", Processor.spell(processor as u64));
    }
}
