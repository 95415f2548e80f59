//! From a file's bytes to text.

use crate::error::{Error, Result, require};
use std::io::Read;

const MOST_BYTES: u64 = 512 << 20;

/// The whole file, with `\n` for every kind of line end. Text that is neither UTF-8 nor UTF-16 is
/// taken as Latin-1, which is what older spreadsheets save.
pub(super) fn read(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    let length = source
        .take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::Invalid(format!("cannot be read: {cause}")))?;
    require(length as u64 <= MOST_BYTES, "the file is larger than the limit of 512 MiB")?;

    let mut text = match bytes[..] {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] | [0x1f, 0x8b, ..] => {
            return Err(Error::Invalid(
                "this is a workbook or an archive; save or unpack it as CSV".to_owned(),
            ));
        }
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => {
            if bytes.starts_with("\u{feff}".as_bytes()) {
                bytes.drain(..3);
            }
            String::from_utf8(bytes)
                .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect())
        }
    };
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks();
    let units = pairs.iter().copied().map(unit).skip_while(|&unit| unit == 0xfeff);
    let text = char::decode_utf16(units).collect::<Result<String, _>>().ok();
    text.filter(|_| rest.is_empty()).ok_or_else(|| {
        Error::Invalid("the file starts like UTF-16 text, but is cut short or damaged".to_owned())
    })
}
