//! The bytes of a file: unpacked, in UTF-8, counted in lines and bounded in size.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use ca2rve_files::Files;
use flate2::bufread::MultiGzDecoder;
use quick_xml::encoding::DecodingReader;
use quick_xml::events::BytesDecl;

/// The most that is read of a file, packed or unpacked.
const MAX_BYTES: u64 = 1 << 30;
/// The most that is held at once: one child of the root element.
const MAX_ELEMENT_BYTES: u64 = 64 << 20;
const BUFFER_BYTES: usize = 1 << 16;

pub(super) struct Source<'a> {
    bytes: DecodingReader<Box<dyn BufRead + 'a>>,
    /// No declaration changes the encoding any more.
    is_decoded: bool,
    consumed: u64,
    element_start: u64,
    line: usize,
}

impl<'a> Source<'a> {
    pub fn text(text: &'a str) -> Self {
        Self { is_decoded: true, ..Self::new(Box::new(text.as_bytes())) }
    }

    pub fn open(files: &Files, path: &Path) -> io::Result<Self> {
        unpacked(files, path).map(Self::new)
    }

    fn new(bytes: Box<dyn BufRead + 'a>) -> Self {
        Self { bytes: DecodingReader::new(bytes), is_decoded: false, consumed: 0, element_start: 0, line: 1 }
    }

    /// Goes on in the encoding that the XML declaration names, which has just been read.
    pub fn decode_as(&mut self, declaration: &BytesDecl<'_>) -> io::Result<()> {
        let Some(Ok(name)) =
            declaration.encoding().filter(|_| !std::mem::replace(&mut self.is_decoded, true))
        else {
            return Ok(());
        };
        let encoding = declaration
            .encoder()
            .ok_or_else(|| io::Error::other(format!("its encoding {name} is unknown")))?;
        self.bytes.set_encoding(encoding.output_encoding());
        Ok(())
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Notes that everything read so far has been let go of.
    pub fn release(&mut self) {
        self.element_start = self.consumed;
    }
}

impl BufRead for Source<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed > MAX_BYTES {
            return Err(io::Error::other("it unpacks to more than the limit of 1 GiB"));
        }
        if self.consumed - self.element_start > MAX_ELEMENT_BYTES {
            return Err(io::Error::other("one element is larger than the limit of 64 MiB"));
        }
        self.bytes.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        if amount > 0
            && let Ok(buffer) = self.bytes.fill_buf()
        {
            self.line += buffer.iter().take(amount).filter(|&&byte| byte == b'\n').count();
        }
        self.consumed += amount as u64;
        self.bytes.consume(amount);
    }
}

impl Read for Source<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}

/// The bytes of a file, unpacked if it is gzipped.
pub(super) fn unpacked(files: &Files, path: &Path) -> io::Result<Box<dyn BufRead>> {
    let file = files.open(path)?;
    if file.size() > MAX_BYTES {
        return Err(io::Error::other("it is larger than the limit of 1 GiB"));
    }
    let mut bytes = BufReader::with_capacity(BUFFER_BYTES, file);
    Ok(if bytes.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        Box::new(BufReader::with_capacity(BUFFER_BYTES, MultiGzDecoder::new(bytes)))
    } else {
        Box::new(bytes)
    })
}
