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
/// After 128 bytes the decoder panics at a change of encoding.
const DECLARED_WITHIN: u64 = 120;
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
        if self.consumed <= DECLARED_WITHIN {
            self.bytes.set_encoding(encoding.output_encoding());
        } else if encoding.output_encoding().name() != "UTF-8" {
            return Err(io::Error::other(format!(
                "the declaration of the encoding {name} has to come first"
            )));
        }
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

#[cfg(test)]
mod tests {
    use quick_xml::Reader;
    use quick_xml::events::Event;

    use super::*;

    #[test]
    fn a_declaration_changes_the_encoding_or_is_refused_wherever_it_stands() {
        for (padding, before) in (0..300).flat_map(|count| [(count, ""), (count, "<!---->")]) {
            let head = format!("{before}{}<?xml version='1.0' encoding='latin1'?><a/>", " ".repeat(padding));
            let mut reader = Reader::from_reader(Source::new(Box::new(head.as_bytes())));
            let mut bytes = Vec::new();
            let outcome = loop {
                if let Event::Decl(declaration) = reader.read_event_into(&mut bytes).unwrap() {
                    break reader.get_mut().decode_as(&declaration);
                }
            };
            match outcome {
                Ok(()) => assert!(padding < 100),
                Err(error) => assert!(padding > 50 && error.to_string().contains("has to come first")),
            }
        }
    }
}
