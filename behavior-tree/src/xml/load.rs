//! Files and their includes.

use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use ca2rve_files::Files;
use quick_xml::Reader;
use quick_xml::encoding::DecodingReader;
use quick_xml::events::Event;

use super::Error;
use super::document::Source;

/// The size of the largest file, in bytes.
pub const MAX_BYTES: usize = 16 << 20;
/// The most files in one document, with all that it includes.
pub const MAX_FILES: usize = 256;

/// Reads a file, and then each file that it includes, once.
pub(super) fn load(files: &Files, path: &Path) -> Result<Vec<Source>, Error> {
    let mut loader = Loader { files: files.clone(), ..Loader::default() };
    let identity = files.canonicalize(path).map_err(|error| Error::new(error).in_file(Some(path)))?;
    loader.file(path, identity)?;
    Ok(loader.sources)
}

#[derive(Default)]
struct Loader {
    files: Files,
    sources: Vec<Source>,
    /// Canonical paths: of every file met, and of those whose includes are being read.
    met: Vec<PathBuf>,
    open: Vec<PathBuf>,
}

impl Loader {
    fn file(&mut self, path: &Path, identity: PathBuf) -> Result<(), Error> {
        let text = read_text(&self.files, path).map_err(|error| error.in_file(Some(path)))?;
        let source = Source::parse(&text, Some(path))?;
        let local = source.root.tagged("include").filter(|include| include.get("ros_pkg").is_none());
        let includes: Vec<_> =
            local.filter_map(|include| Some((include.line, include.get("path")?.to_owned()))).collect();
        self.sources.push(source);
        self.met.push(identity.clone());
        self.open.push(identity);
        for (line, written) in includes {
            let refuse = |cause: String| {
                Error::at(line, format!("cannot include `{written}`: {cause}")).in_file(Some(path))
            };
            let included = path.parent().unwrap_or(path).join(written.replace('\\', "/"));
            let identity = self.files.canonicalize(&included).map_err(|error| refuse(error.to_string()))?;
            if self.open.contains(&identity) {
                return Err(refuse("the includes form a cycle".into()));
            } else if self.met.contains(&identity) {
                continue;
            } else if !self.files.is_file(&identity) {
                return Err(refuse("it is not a file".into()));
            } else if self.met.len() == MAX_FILES {
                return Err(refuse(format!("a document has at most {MAX_FILES} files")));
            }
            self.file(&included, identity)?;
        }
        self.open.pop();
        Ok(())
    }
}

fn read_text(files: &Files, path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let file = files.open(path).map_err(Error::new)?;
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Error::new)?;
    if bytes.len() > MAX_BYTES {
        return Err(Error::new(format!("the file is longer than {MAX_BYTES} bytes")));
    }
    decode(&bytes).map_err(|error| {
        Error::new(format!("the file is not in UTF-8, UTF-16 or the encoding that it declares: {error}"))
    })
}

fn decode(bytes: &[u8]) -> std::io::Result<String> {
    let (mut reader, mut head) = (Reader::from_reader(DecodingReader::new(bytes)), Vec::new());
    let declared = match reader.read_event_into(&mut head) {
        Ok(Event::Decl(declaration)) => declaration.encoder(),
        _ => None,
    };
    let mut decoder = DecodingReader::new(bytes);
    decoder.fill_buf()?;
    declared.into_iter().for_each(|encoding| decoder.set_encoding(encoding.output_encoding()));
    std::io::read_to_string(decoder)
}
