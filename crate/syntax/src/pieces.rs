//! The text of a foreign op, as its one property holds it, and how it is printed.

use passlab_ir::text::{OpPrinter, RegionParts};
use passlab_ir::{Attr, Block, Name, Op, Region, Type};

/// Some text, or the place of something that passes may change.
#[derive(Clone, Copy)]
pub(crate) enum Piece {
    Text(Name),
    /// A symbol reference or a resource, which so counts as used.
    Attribute(Attr),
    NewLine,
    Operand(usize),
    Successor(usize),
    /// Without a label, the text ahead of it names the arguments of its first block.
    Region {
        number: usize,
        has_label: bool,
    },
    Argument {
        region: usize,
        index: usize,
    },
}

impl Piece {
    pub fn text(text: &str) -> Self {
        Self::Text(Name::new(text))
    }

    pub fn joined(pieces: &[Self]) -> Attr {
        let code =
            |numbers: &[usize]| Attr::int_array(Type::I64, &numbers.iter().map(|&it| it as i64).collect::<Vec<_>>());
        let encode = |piece: &Self| match *piece {
            Self::Text(text) => Attr::string(text),
            Self::Attribute(attr) => attr,
            Self::NewLine => code(&[0]),
            Self::Operand(number) => code(&[1, number]),
            Self::Successor(number) => code(&[2, number]),
            Self::Region { number, has_label } => code(&[3, number, has_label.into()]),
            Self::Argument { region, index } => code(&[4, region, index]),
        };
        Attr::array(&pieces.iter().map(encode).collect::<Vec<_>>())
    }

    fn of(attr: Attr) -> Self {
        match *attr.as_int_array(Type::I64).unwrap_or_default() {
            [0] => Self::NewLine,
            [1, number] => Self::Operand(number as usize),
            [2, number] => Self::Successor(number as usize),
            [3, number, has_label] => Self::Region { number: number as usize, has_label: has_label == 1 },
            [4, region, index] => Self::Argument { region: region as usize, index: index as usize },
            _ => attr.as_string().map_or(Self::Attribute(attr), Self::Text),
        }
    }
}

/// Prints the op from its name on. A script may have taken away what a piece stands for.
pub(crate) fn print_foreign(printer: &mut dyn OpPrinter, op: Op<'_>) {
    let regions: Vec<_> = op.regions().collect();
    let successors: Vec<_> = op.successors().collect();
    for &piece in op.property_slots()[0].and_then(Attr::as_array).unwrap_or_default() {
        if print_piece(printer, op, &regions, &successors, Piece::of(piece)).is_none() {
            printer.text("<<MISSING>>");
        }
    }
    printer.dictionary(op.attributes());
}

fn print_piece(
    printer: &mut dyn OpPrinter,
    op: Op<'_>,
    regions: &[Region<'_>],
    successors: &[Block<'_>],
    piece: Piece,
) -> Option<()> {
    match piece {
        Piece::Text(text) => printer.text(&text),
        Piece::Attribute(attr) => printer.attr(attr),
        Piece::NewLine => printer.newline(),
        Piece::Operand(number) => printer.value(op.operands().get(number)?),
        Piece::Successor(number) => printer.successor(*successors.get(number)?),
        Piece::Region { number, has_label } => {
            let parts = RegionParts { entry_arguments: has_label, empty_block: has_label, ..RegionParts::ALL };
            printer.region(*regions.get(number)?, parts);
        }
        Piece::Argument { region, index } => printer.value(regions.get(region)?.entry()?.arguments().get(index)?),
    }
    Some(())
}

/// Each `#name` and `!name` in a text that may be an alias.
pub(crate) fn alias_names(text: &str) -> impl Iterator<Item = &str> {
    let name_at = |start: usize| {
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$.-".contains(byte);
        let name = &text[start..=start + text.as_bytes()[start + 1..].iter().take_while(|byte| is_part(byte)).count()];
        name.strip_suffix('-').filter(|_| text[start + name.len()..].starts_with('>')).unwrap_or(name)
    };
    memchr::memchr2_iter(b'#', b'!', text.as_bytes()).map(name_at).filter(|name| !name.contains('.'))
}
