//! Interned strings.

use std::borrow::Cow;
use std::fmt;
use std::hash::BuildHasher;
use std::ops::Deref;

use rustc_hash::FxBuildHasher;

use crate::intern::{identity_by_address, interner, keep_slice};

/// An interned string. MLIR's strings are bytes, so it need not be UTF-8.
#[derive(Clone, Copy)]
pub struct Name(&'static NameData);

struct NameData {
    bytes: &'static [u8],
    text: Cow<'static, str>,
}

interner!(NAMES: NameData);
identity_by_address!(Name, |name| name.0);

impl Name {
    pub fn new(text: &str) -> Self {
        Self::from_bytes(text.as_bytes())
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let make = || {
            let bytes = keep_slice(bytes);
            NameData { bytes, text: String::from_utf8_lossy(bytes) }
        };
        Self(NAMES.intern(FxBuildHasher.hash_one(bytes), |known| known.bytes == bytes, make))
    }

    /// The text, with U+FFFD for bytes that are not UTF-8.
    pub fn as_str(self) -> &'static str {
        &self.0.text
    }

    pub fn as_bytes(self) -> &'static [u8] {
        self.0.bytes
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
