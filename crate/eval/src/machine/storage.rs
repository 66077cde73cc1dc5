//! How a value lies in memory: as on a little-endian machine with 64-bit pointers.

use passlab_ir::Int;

use super::{Memory, Ran, Val, low_bits};

#[derive(Clone, Debug)]
pub struct Storage {
    /// The bytes that an access touches.
    pub size: u64,
    pub alignment: u64,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number {
        width: u32,
    },
    /// A row of a vector of `i1`, eight lanes to a byte.
    Flags {
        count: usize,
    },
    /// A list of parts, each at its distance from the start.
    Fields(Vec<(u64, Storage)>),
    /// A list of equal parts.
    Repeated {
        count: usize,
        part: Box<Storage>,
    },
    /// The same, where each part is a list and the value is all of those joined.
    Rows {
        count: usize,
        row: Box<Storage>,
    },
}

impl Storage {
    pub fn number(width: u32) -> Self {
        let size = u64::from(width).div_ceil(8);
        Self { size, alignment: size.next_power_of_two().min(16), form: Form::Number { width } }
    }

    /// The distance between two in an array.
    #[inline]
    pub fn stride(&self) -> u64 {
        self.size.next_multiple_of(self.alignment)
    }

    /// A value of this form in which every number is `scalar`.
    pub fn filled_with(&self, scalar: &dyn Fn(u32) -> Val) -> Val {
        Val::list(match &self.form {
            Form::Number { width } => return scalar(*width),
            Form::Flags { count } => vec![scalar(1); *count],
            Form::Fields(fields) => fields.iter().map(|(_, field)| field.filled_with(scalar)).collect(),
            Form::Repeated { count, part } => vec![part.filled_with(scalar); *count],
            Form::Rows { count, row } => vec![row.filled_with(scalar).parts().to_vec(); *count].concat(),
        })
    }

    /// How many numbers a value holds.
    pub fn numbers(&self) -> u64 {
        match &self.form {
            Form::Number { .. } => 1,
            Form::Flags { count } => *count as u64,
            Form::Fields(fields) => fields.iter().fold(0, |sum, (_, field)| sum.saturating_add(field.numbers())),
            Form::Repeated { count, part } | Form::Rows { count, row: part } => {
                part.numbers().max(1).saturating_mul(*count as u64)
            }
        }
    }

    /// The value that these bytes hold. A number with a byte that was never set is poison.
    #[inline]
    pub fn decode(&self, data: &[u8], flags: &[u8]) -> Val {
        match (&self.form, data, flags) {
            (Form::Number { width: 32 }, &[a, b, c, d], [1, 1, 1, 1]) => {
                Val::Bits(u32::from_le_bytes([a, b, c, d]).into())
            }
            _ => self.decode_any(data, flags),
        }
    }

    fn decode_any(&self, data: &[u8], flags: &[u8]) -> Val {
        let part_at = |start: u64, part: &Storage| {
            let range = start as usize..(start + part.size) as usize;
            part.decode(&data[range.clone()], &flags[range])
        };
        Val::list(match &self.form {
            Form::Number { .. } if flags.contains(&0) => return Val::Poison,
            Form::Number { width: width @ ..=64 } => {
                return Val::Bits(data.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)) & low_bits(*width));
            }
            Form::Number { width } => return Val::of_int(Int::from_le_bytes(*width, data)),
            Form::Flags { count } => {
                let flag = |lane: usize| Val::Bits((data[lane / 8] >> (lane % 8) & 1).into());
                (0..*count).map(|lane| if flags[lane / 8] == 1 { flag(lane) } else { Val::Poison }).collect()
            }
            Form::Fields(fields) => fields.iter().map(|(start, field)| part_at(*start, field)).collect(),
            Form::Repeated { count, part } => (0..*count as u64).map(|at| part_at(at * part.stride(), part)).collect(),
            Form::Rows { count, row } => {
                (0..*count as u64).flat_map(|at| part_at(at * row.stride(), row).parts().to_vec()).collect()
            }
        })
    }

    #[inline]
    pub fn encode(&self, value: &Val, data: &mut [u8], flags: &mut [u8]) {
        match (value, &self.form) {
            (Val::Bits(bits), Form::Number { width: 32 }) => {
                data[..4].copy_from_slice(&(*bits as u32).to_le_bytes());
                flags[..4].fill(1);
            }
            _ => self.encode_any(value, data, flags),
        }
    }

    fn encode_any(&self, value: &Val, data: &mut [u8], flags: &mut [u8]) {
        let mut put = |start: u64, part: &Storage, value: &Val| {
            let range = start as usize..(start + part.size) as usize;
            part.encode(value, &mut data[range.clone()], &mut flags[range]);
        };
        match (&self.form, value) {
            (Form::Number { .. }, Val::Bits(bits)) => {
                data.iter_mut().zip(bits.to_le_bytes()).for_each(|(place, byte)| *place = byte);
                flags.fill(1);
            }
            (Form::Number { .. }, Val::Wide(number)) => {
                let mut bytes = Vec::new();
                number.write_le_bytes(&mut bytes);
                data.iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
                flags.fill(1);
            }
            (Form::Flags { .. }, Val::List(lanes)) => {
                for ((byte, flag), lanes) in data.iter_mut().zip(flags).zip(lanes.chunks(8)) {
                    let bits = lanes.iter().try_rfold(0, |bits, lane| Some(bits << 1 | lane.bits()? as u8));
                    *byte = bits.unwrap_or(0);
                    *flag = bits.is_some().into();
                }
            }
            (Form::Fields(fields), Val::List(parts)) => {
                fields.iter().zip(parts.iter()).for_each(|((start, field), part)| put(*start, field, part));
            }
            (Form::Repeated { count, part }, Val::List(parts)) => {
                (0..*count as u64).zip(parts.iter()).for_each(|(at, value)| put(at * part.stride(), part, value));
            }
            (Form::Rows { count, row }, Val::List(lanes)) => {
                let rows = (0..*count as u64).zip(lanes.chunks(row.numbers() as usize));
                rows.for_each(|(at, lanes)| put(at * row.stride(), row, &Val::list(lanes.into())));
            }
            _ => flags.fill(0),
        }
    }

    /// The value of another form that has the same bytes.
    pub fn reinterpret(&self, value: &Val, other: &Storage) -> Val {
        let [mut data, mut flags] = [(); 2].map(|()| vec![0; self.size.max(other.size) as usize]);
        self.encode(value, &mut data[..self.size as usize], &mut flags[..self.size as usize]);
        other.decode(&data[..other.size as usize], &flags[..other.size as usize])
    }
}

impl Memory {
    #[inline]
    pub fn load(&mut self, address: u64, storage: &Storage) -> Ran<Val> {
        self.costs.loads += 1;
        self.read(address, storage.size).map(|(data, flags)| storage.decode(data, flags))
    }

    #[inline]
    pub fn store(&mut self, address: u64, storage: &Storage, value: &Val) -> Ran {
        self.costs.stores += 1;
        self.write(address, storage.size).map(|(data, flags)| storage.encode(value, data, flags))
    }
}
