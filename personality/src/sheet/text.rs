//! From a file's bytes to text.

use std::io::Read;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result, require};

const MOST_BYTES: u64 = 512 << 20;

/// The whole file, with `\n` for every kind of line end. Text that is neither UTF-8 nor UTF-16 is
/// taken as Windows-1252, which is what older spreadsheets save.
pub(super) fn read(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    let length = source
        .take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::Invalid(format!("cannot be read: {cause}")))?;
    require(length as u64 <= MOST_BYTES, "the file is larger than the limit of 512 MiB")?;

    require(
        !matches!(bytes[..], [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] | [0x1f, 0x8b, ..]),
        "this is a workbook or an archive; save or unpack it as CSV",
    )?;
    // CSV declares no encoding. A byte order mark overrides this one.
    let unmarked = match bytes[..] {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(&bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, encoding, is_damaged) = unmarked.decode(&bytes);
    if is_damaged {
        let name = if encoding == UTF_8 { "UTF-8" } else { "UTF-16" };
        return Err(Error::Invalid(format!("the file starts like {name} text, but is cut short or damaged")));
    }
    let mut text = text.into_owned();
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    Ok(text)
}
