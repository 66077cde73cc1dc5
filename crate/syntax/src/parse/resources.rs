//! The `{-# … #-}` block, which holds the blobs of `dense_resource` and data for other tools.

use passlab_ir::{Name, Resource, ResourceGroup};

use super::lexer::{self, Kind};
use super::{Parsed, Parser};

impl Parser<'_> {
    pub(super) fn metadata(&mut self) -> Parsed {
        self.advance();
        self.separated_until(Kind::MetadataEnd, "#-}", &mut |this| {
            let at = this.token.start;
            let key = this.spelling();
            if !this.take_if(Kind::Word) {
                return Err(this.fail(&"expected identifier key in file metadata dictionary"));
            }
            this.require(Kind::Colon, "expected ':'")?;
            if key != "dialect_resources" && key != "external_resources" {
                return Err(this.fail_at(at, &format_args!("unknown key '{key}' in file metadata dictionary")));
            }
            this.require(Kind::LeftBrace, "expected '{'")?;
            this.separated_until(Kind::RightBrace, "}", &mut |this| this.resource_group(key == "external_resources"))
        })
    }

    fn resource_group(&mut self, is_external: bool) -> Parsed {
        let at = self.token.start;
        let owner = self.spelling();
        if !self.take_if(Kind::Word) {
            return Err(self.fail(&"expected identifier key for 'resource' entry"));
        }
        self.require(Kind::Colon, "expected ':'")?;
        self.require(Kind::LeftBrace, "expected '{'")?;
        if !is_external && owner != "builtin" {
            return Err(match self.context.dialect(owner) {
                Some(_) => self.fail(&format_args!("unexpected 'resource' section for dialect '{owner}'")),
                None => self.fail_at(at, &format_args!("dialect '{owner}' is unknown")),
            });
        }
        let mut entries = Vec::new();
        self.separated_until(Kind::RightBrace, "}", &mut |this| {
            let key = this.take_word_or_string();
            let key = key.ok_or_else(|| this.fail(&"expected identifier key for 'resource' entry"))?;
            this.require(Kind::Colon, "expected ':'")?;
            entries.push((key, if is_external { this.external_resource(key)? } else { this.blob(key)? }));
            Ok(())
        })?;
        self.resources.push(ResourceGroup { is_external, owner: Name::new(owner), entries });
        Ok(())
    }

    fn external_resource(&mut self, key: Name) -> Parsed<Resource> {
        if let Some(value) = self.take_bool() {
            return Ok(Resource::Bool(value));
        }
        let quoted = self.spelling();
        if quoted.starts_with("\"0x") {
            return self.blob(key);
        }
        if !self.take_if(Kind::String) {
            return Err(self.fail(&format_args!("expected string value for key '{key}'")));
        }
        Ok(Resource::String(String::from_utf8_lossy(&lexer::unescape(quoted)).into_owned()))
    }

    /// Bytes in hexadecimal, of which the first four are the alignment of the rest.
    fn blob(&mut self, key: Name) -> Parsed<Resource> {
        let fail = |why: &str| self.fail(&format_args!("expected hex string blob for key '{key}'{why}"));
        let mut data = lexer::hex_string(self.spelling()).ok_or_else(|| fail(""))?;
        let header = data.first_chunk().ok_or_else(|| fail(" to encode alignment in first 4 bytes"))?;
        let alignment = u32::from_le_bytes(*header);
        if alignment.count_ones() > 1 {
            let why = format!(" to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}");
            return Err(fail(&why));
        }
        data.drain(..4);
        self.advance();
        Ok(Resource::Blob { alignment, data })
    }
}
