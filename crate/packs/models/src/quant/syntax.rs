//! The text of quantized types.

use passlab_ir::text::{AttrParser, AttrPrinter, Delimiter, Parsed, list, separated};
use passlab_ir::{Attr, Float, FloatKind, MAX_NESTING, Type, TypeKind};

use super::types::{ANY, CALIBRATED, Quantized, Scales, Storage, UNIFORM, numbers};

fn array(values: &[i64]) -> Attr {
    Attr::int_array(Type::I64, values)
}

/// `i8`, or `u8<1:255>`.
fn parse_storage(parser: &mut dyn AttrParser) -> Parsed<Storage> {
    let start = parser.position();
    let (is_signed, width) = match parser.take_type()? {
        Some(ty) if ty.is_integer() => (!ty.is_unsigned_integer(), ty.width().unwrap_or(0)),
        Some(_) => return Err(parser.error_at(start, &"invalid kind of type specified")),
        None => {
            let word = parser.keyword()?;
            let digits =
                word.strip_prefix('u').ok_or_else(|| parser.error_at(start, &"illegal storage type prefix"))?;
            (false, digits.parse().map_err(|_| parser.error_at(start, &"expected storage type width"))?)
        }
    };
    if !(1..=32).contains(&width) {
        return Err(parser.error_at(start, &format_args!("illegal storage type size: {width}")));
    }
    let whole = Storage::whole(is_signed, width);
    if !parser.take("<") {
        return Ok(whole);
    }
    let min_at = parser.position();
    let min = parser.integer()?;
    parser.expect(":")?;
    let max_at = parser.position();
    let max = parser.integer()?;
    parser.expect(">")?;
    match () {
        () if min < whole.min => Err(parser.error_at(min_at, &format_args!("illegal storage type minimum: {min}"))),
        () if max > whole.max => Err(parser.error_at(max_at, &format_args!("illegal storage type maximum: {max}"))),
        () if min >= max => {
            Err(parser.error_at(start, &format_args!("illegal storage min and storage max: ({min}:{max})")))
        }
        () => Ok(Storage { min, max, ..whole }),
    }
}

fn parse_expressed(parser: &mut dyn AttrParser) -> Parsed<FloatKind> {
    let start = parser.position();
    parser.ty()?.float_kind().ok_or_else(|| parser.error_at(start, &"expecting float expressed type"))
}

fn parse_real(parser: &mut dyn AttrParser) -> Parsed<Float> {
    let start = parser.position();
    parser
        .attr_of_type(Some(Type::F64))?
        .as_float()
        .ok_or_else(|| parser.error_at(start, &"expected floating point literal"))
}

/// The storage and the expressed type, which every kind but a calibrated one opens with.
fn print_start(printer: &mut dyn AttrPrinter, ty: Type) {
    let Some(Quantized { storage: Some(storage), expressed, .. }) = Quantized::of(ty) else { return };
    write!(printer, "<{}{}", if storage.is_signed { 'i' } else { 'u' }, storage.width);
    if storage != Storage::whole(storage.is_signed, storage.width) {
        write!(printer, "<{}:{}>", storage.min, storage.max);
    }
    if let Some(expressed) = expressed {
        printer.text(":");
        printer.ty(expressed);
    }
}

pub(super) fn parse_any(parser: &mut dyn AttrParser) -> Parsed<Type> {
    parser.expect("<")?;
    let mut parameters = vec![parse_storage(parser)?.attr()];
    if parser.take(":") {
        parameters.push(Attr::of_type(Type::float(parse_expressed(parser)?)));
    }
    parser.expect(">")?;
    Ok(Type::dialect(&ANY, &parameters))
}

pub(super) fn print_any(printer: &mut dyn AttrPrinter, ty: Type) {
    print_start(printer, ty);
    printer.text(">");
}

pub(super) fn parse_calibrated(parser: &mut dyn AttrParser) -> Parsed<Type> {
    parser.expect("<")?;
    let expressed = Type::float(parse_expressed(parser)?);
    parser.expect("<")?;
    let min = parse_real(parser)?;
    parser.expect(":")?;
    let max = parse_real(parser)?;
    parser.expect(">")?;
    parser.expect(">")?;
    if max.to_f64() <= min.to_f64() {
        return Err(parser.error_at(parser.name_position(), &format_args!("illegal min and max: ({min}:{max})")));
    }
    Ok(Type::dialect(&CALIBRATED, &[Attr::of_type(expressed), Attr::float(min), Attr::float(max)]))
}

pub(super) fn print_calibrated(printer: &mut dyn AttrPrinter, ty: Type) {
    let Some(&[expressed, min, max]) = ty.parameters_of(&CALIBRATED) else { return };
    for (ahead, part) in [("<", expressed), ("<", min), (":", max)] {
        printer.text(ahead);
        printer.attr_without_type(part);
    }
    printer.text(">>");
}

/// The scales and the zero points of a uniform type, as they are read.
struct Table {
    expressed: FloatKind,
    scales: Vec<i64>,
    zero_points: Vec<i64>,
}

impl Table {
    /// `scale`, or `scale:zero_point`.
    fn parse_entry(&mut self, parser: &mut dyn AttrParser) -> Parsed {
        let scale = parse_real(parser)?;
        let least = Float::from_bits(self.expressed, 1).to_f64();
        let most = Float::largest(self.expressed).to_f64();
        if !(least..=most).contains(&scale.to_f64()) {
            return Err(
                parser.error(&format_args!("scale {scale} out of expressed type range [{least:.6e}, {most:.6e}]"))
            );
        }
        self.scales.push(scale.bits() as i64);
        self.zero_points.push(if parser.take(":") { parser.integer()? } else { 0 });
        Ok(())
    }

    /// An entry, or a list of these in braces. Gives its shape.
    fn parse_nested(&mut self, parser: &mut dyn AttrParser, depth: usize) -> Parsed<Vec<i64>> {
        if !parser.sees("{") || depth == MAX_NESTING {
            return self.parse_entry(parser).map(|()| Vec::new());
        }
        let shapes = list(parser, Delimiter::Braces, |parser| self.parse_nested(parser, depth + 1))?;
        match shapes.first().filter(|&first| shapes.iter().all(|shape| shape == first)) {
            Some(inner) => Ok([&[shapes.len() as i64], &inner[..]].concat()),
            None => Err(parser.error(&"tensor literal is invalid; ranks are not consistent between elements")),
        }
    }
}

fn parse_axis(parser: &mut dyn AttrParser) -> Parsed<i64> {
    let axis = parser.integer()?;
    if axis < 0 { Err(parser.error(&format_args!("illegal quantized dimension: {axis}"))) } else { Ok(axis) }
}

fn parse_block(parser: &mut (dyn AttrParser + '_)) -> Parsed<[i64; 2]> {
    let axis = parse_axis(parser)?;
    parser.expect(":")?;
    let size = parser.integer()?;
    if size <= 0 { Err(parser.error(&format_args!("illegal block size: {size}"))) } else { Ok([axis, size]) }
}

pub(super) fn parse_uniform(parser: &mut dyn AttrParser) -> Parsed<Type> {
    parser.expect("<")?;
    let storage = parse_storage(parser)?;
    parser.expect(":")?;
    let expressed = parse_expressed(parser)?;
    let mut table = Table { expressed, scales: Vec::new(), zero_points: Vec::new() };
    let mut sharing = Vec::new();
    if !parser.take(":") {
        parser.expect(",")?;
        table.parse_entry(parser)?;
    } else if parser.sees("{") {
        sharing.push(array(list(parser, Delimiter::Braces, parse_block)?.as_flattened()));
        parser.expect(",")?;
        if !parser.sees("{") {
            parser.expect("{")?;
        }
        sharing.push(array(&table.parse_nested(parser, 0)?));
    } else {
        sharing.push(Attr::index(parse_axis(parser)?));
        parser.expect(",")?;
        parser.expect("{")?;
        list(parser, Delimiter::None, |parser| table.parse_entry(parser))?;
        parser.expect("}")?;
    }
    parser.expect(">")?;
    let start =
        [storage.attr(), Attr::of_type(Type::float(expressed)), array(&table.scales), array(&table.zero_points)];
    Ok(Type::dialect(&UNIFORM, &[&start[..], &sharing].concat()))
}

/// Prints the entries from `first` on, in braces for each dimension of `shape`.
fn print_entries(printer: &mut dyn AttrPrinter, parameters: &[Attr], shape: &[i64], first: usize, comma: &str) {
    let Some((&count, inner)) = shape.split_first() else {
        let scale = Float::from_bits(FloatKind::F64, numbers(parameters[2])[first] as u128);
        printer.attr_without_type(Attr::float(scale));
        let zero_point = numbers(parameters[3])[first];
        if zero_point != 0 {
            write!(printer, ":{zero_point}");
        }
        return;
    };
    let stride = inner.iter().product::<i64>() as usize;
    for index in 0..count as usize {
        printer.text(if index == 0 { "{" } else { comma });
        print_entries(printer, parameters, inner, first + index * stride, comma);
    }
    printer.text("}");
}

pub(super) fn print_uniform(printer: &mut dyn AttrPrinter, ty: Type) {
    let (TypeKind::Dialect { parameters, .. }, Some(quantized)) = (ty.kind(), Quantized::of(ty)) else { return };
    print_start(printer, ty);
    match quantized.scales {
        Scales::PerAxis { axis, count } => {
            write!(printer, ":{axis}, ");
            print_entries(printer, parameters, &[count as i64], 0, ",");
        }
        Scales::PerBlock { blocks, shape } => {
            printer.text(":{");
            separated(printer, blocks.as_chunks::<2>().0, |printer, [axis, size]| write!(printer, "{axis}:{size}"));
            printer.text("}, ");
            print_entries(printer, parameters, shape, 0, ", ");
        }
        Scales::One | Scales::Unknown => {
            printer.text(", ");
            print_entries(printer, parameters, &[], 0, "");
        }
    }
    printer.text(">");
}
