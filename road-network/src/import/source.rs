//! The bytes of a file: unpacked, in UTF-8, counted in lines and bounded in size.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

/// The most that is read of a file, packed or unpacked.
const MAX_BYTES: u64 = 1 << 30;
/// The most that is held at once: one child of the root element.
const MAX_ELEMENT_BYTES: u64 = 64 << 20;
const BUFFER_BYTES: usize = 1 << 16;

pub(super) struct Source<'a> {
    bytes: Box<dyn BufRead + 'a>,
    consumed: u64,
    element_start: u64,
    line: usize,
}

impl<'a> Source<'a> {
    pub fn text(text: &'a str) -> Self {
        Self::new(Box::new(BufReader::with_capacity(BUFFER_BYTES, text.as_bytes())))
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_BYTES {
            return Err(io::Error::other("it is larger than the limit of 1 GiB"));
        }
        let mut bytes: Box<dyn BufRead> = Box::new(BufReader::with_capacity(BUFFER_BYTES, file));
        if bytes.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
            bytes = Box::new(BufReader::with_capacity(BUFFER_BYTES, MultiGzDecoder::new(bytes)));
        }
        let head = bytes.fill_buf()?;
        if head.starts_with(&[0xff, 0xfe]) || head.starts_with(&[0xfe, 0xff]) {
            return Err(io::Error::other("it is in UTF-16; save it as UTF-8"));
        }
        if declares_latin1(head) {
            bytes = Box::new(BufReader::with_capacity(BUFFER_BYTES, Latin1(bytes)));
        }
        Ok(Self::new(bytes))
    }

    fn new(bytes: Box<dyn BufRead + 'a>) -> Self {
        Self { bytes, consumed: 0, element_start: 0, line: 1 }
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

fn declares_latin1(head: &[u8]) -> bool {
    let declaration = head.split(|&byte| byte == b'>').next().unwrap_or_default();
    let declaration = String::from_utf8_lossy(declaration).to_ascii_lowercase();
    declaration.starts_with("<?xml")
        && ["iso-8859-1", "windows-1252"].iter().any(|name| declaration.contains(name))
}

/// Turns ISO 8859-1 into UTF-8.
struct Latin1<R>(R);

impl<R: BufRead> Read for Latin1<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let (mut taken, mut written) = (0, 0);
        for &byte in self.0.fill_buf()?.iter().take(into.len() / 2) {
            written += char::from(byte).encode_utf8(&mut into[written..]).len();
            taken += 1;
        }
        self.0.consume(taken);
        Ok(written)
    }
}
