//! The variables of a test: what is known of them when it is read, and their values while it is matched.

use std::collections::BTreeMap;

use crate::numeric::Format;

#[derive(Default)]
pub struct Variables {
    /// Absent for one that has been defined, but has no value yet or any more.
    pub strings: BTreeMap<String, Option<Vec<u8>>>,
    pub numbers: BTreeMap<String, Number>,
}

pub struct Number {
    pub format: Format,
    /// The line that first names it, if that defines it.
    pub line: Option<usize>,
    pub value: Option<i128>,
}

impl Variables {
    pub fn forget_locals(&mut self) {
        let is_local = |name: &str| !name.starts_with('$');
        self.strings.iter_mut().filter(|(name, _)| is_local(name)).for_each(|(_, value)| *value = None);
        self.numbers.iter_mut().filter(|(name, _)| is_local(name)).for_each(|(_, number)| number.value = None);
    }

    pub fn declare_string(&mut self, name: &str) -> Result<(), String> {
        if self.numbers.contains_key(name) {
            return Err(format!("{name} is already a numeric variable"));
        }
        self.strings.entry(name.into()).or_default();
        Ok(())
    }

    pub fn declare_number(&mut self, name: &str, format: Format, line: Option<usize>) -> Result<(), String> {
        if self.strings.contains_key(name) {
            return Err(format!("{name} is already a string variable"));
        }
        let number = self.numbers.entry(name.into()).or_insert(Number { format, line, value: None });
        if number.format == format { Ok(()) } else { Err(format!("{name} was defined with another format")) }
    }
}

/// A name at the start of `text`, with its `$` or `@`, and what follows it.
pub fn split_name(text: &str) -> Option<(&str, &str)> {
    let bare = text.strip_prefix(['$', '@']).unwrap_or(text);
    let rest = bare.trim_start_matches(|character: char| character.is_ascii_alphanumeric() || character == '_');
    let is_name = rest.len() < bare.len() && !bare.starts_with(|character: char| character.is_ascii_digit());
    is_name.then(|| text.split_at(text.len() - rest.len()))
}
