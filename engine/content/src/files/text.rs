//! Bytes to text, as editors save it.

use encoding_rs::{Encoding, UTF_8};

/// The text, and where the first bytes that are not text were replaced, if any were.
pub(super) fn decode(bytes: Vec<u8>) -> (String, Option<usize>) {
    match decode_characters(bytes) {
        // Neither parser ends a comment at a lone carriage return, so the rest of the file would be lost.
        (text, None) if text.contains('\r') => (text.replace("\r\n", "\n").replace('\r', "\n"), None),
        decoded => decoded,
    }
}

fn decode_characters(bytes: Vec<u8>) -> (String, Option<usize>) {
    let (encoding, mark, bytes) = match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) => (encoding, mark, bytes),
        None => match String::from_utf8(bytes) {
            // UTF-16 without its mark is valid UTF-8, with a zero beside each letter.
            Ok(text) => {
                let zero = text.bytes().take(2).position(|byte| byte == 0);
                return (text, zero);
            }
            Err(error) => (UTF_8, 0, error.into_bytes()),
        },
    };
    let (text, flawed) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let flaw = text.find(char::REPLACEMENT_CHARACTER).filter(|_| flawed);
    (text.into_owned(), flaw)
}
