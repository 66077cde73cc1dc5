//! Turns the bytes of an input file into text.

const BYTECODE_MAGIC: &[u8] = b"ML\xefR";
const BITCODE_MAGIC: &[u8] = b"BC\xc0\xde";

/// Reads UTF-8, or UTF-16 that starts with a byte order mark. The error is a whole diagnostic about `name`.
pub fn decode(name: &str, bytes: Vec<u8>) -> Result<String, String> {
    let refusal = |why: &str| Err(format!("{name}:0:0: error: {why}"));
    match bytes.as_slice() {
        [0xff, 0xfe, units @ ..] => utf16(name, units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => utf16(name, units, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, text @ ..] => utf8(name, text.to_vec()),
        start if start.starts_with(BYTECODE_MAGIC) => {
            refusal("this is MLIR bytecode, and passlab reads only text; convert it with `mlir-opt FILE -o FILE.mlir`")
        }
        start if start.starts_with(BITCODE_MAGIC) => {
            refusal("this is LLVM bitcode, not MLIR; convert it with `mlir-translate --import-llvm FILE`")
        }
        _ => utf8(name, bytes),
    }
}

/// Bytes of another encoding are harmless in a comment, and an error anywhere else.
fn utf8(name: &str, bytes: Vec<u8>) -> Result<String, String> {
    String::from_utf8(bytes).or_else(|error| {
        for (index, line) in error.as_bytes().split(|&byte| byte == b'\n').enumerate() {
            let Some(chunk) = line.utf8_chunks().next().filter(|chunk| !chunk.invalid().is_empty()) else { continue };
            if !ends_in_comment(chunk.valid()) {
                let line = index + 1;
                let column = chunk.valid().len() + 1;
                let byte = chunk.invalid()[0];
                return Err(format!(
                    "{name}:{line}:{column}: error: byte {byte:#04x} is not UTF-8; save the file as UTF-8"
                ));
            }
        }
        Ok(String::from_utf8_lossy(error.as_bytes()).into_owned())
    })
}

fn ends_in_comment(line: &str) -> bool {
    let mut in_string = false;
    let mut bytes = line.bytes().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => drop(bytes.next()),
            b'/' if !in_string && bytes.peek() == Some(&b'/') => return true,
            _ => {}
        }
    }
    false
}

fn utf16(name: &str, bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok();
    text.filter(|_| odd_byte.is_empty())
        .ok_or_else(|| format!("{name}:0:0: error: the file starts as UTF-16 but is damaged; save it as UTF-8"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_chooses_the_encoding() {
        for bytes in [&b"\xef\xbb\xbfa\xc3\xa9"[..], b"\xff\xfea\0\xe9\0", b"\xfe\xff\0a\0\xe9"] {
            assert_eq!(decode("f", bytes.to_vec()).as_deref(), Ok("aé"));
        }
    }

    #[test]
    fn latin_1_passes_only_in_a_comment() {
        assert_eq!(decode("f", b"a // \xfc".to_vec()).as_deref(), Ok("a // \u{fffd}"));
        let error = decode("f", b"a\n\"// \xfc\"".to_vec()).unwrap_err();
        assert_eq!(error, "f:2:5: error: byte 0xfc is not UTF-8; save the file as UTF-8");
    }

    #[test]
    fn bytecode_is_named() {
        assert!(decode("f", b"ML\xefR\x0d".to_vec()).unwrap_err().contains("MLIR bytecode"));
    }
}
