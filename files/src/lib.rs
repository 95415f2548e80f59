//! Where readers get their files: the disk, or bytes that a host gives them, as from a game's
//! archive or a browser. A file that names or includes another finds it in the same place.
//!
//! ```
//! use ca2rve_files::Files;
//!
//! let files = Files::from_iter([("lessons/van.toml", "version = 1"), ("town.roads", "roads = []")]);
//! assert_eq!(std::io::read_to_string(files.open("lessons/../town.roads")?)?, "roads = []");
//! assert!(!files.exists("Cargo.toml") && Files::disk().exists("Cargo.toml"));
//! # Ok::<(), std::io::Error>(())
//! ```

use std::collections::BTreeMap;
use std::fmt;
use std::io::{Cursor, Error, ErrorKind, Read, Result};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

type Given = BTreeMap<PathBuf, Arc<[u8]>>;

/// The disk, which is the default, or the pairs of a path and its bytes that it was collected from.
/// Those are then all the files that there are. A clone shares them.
#[derive(Clone, Default)]
pub struct Files {
    given: Option<Arc<Given>>,
}

impl Files {
    /// Those of the operating system.
    pub fn disk() -> Self {
        Self::default()
    }

    /// Opens a file for reading.
    ///
    /// # Errors
    /// If there is none, or it cannot be read.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<File> {
        let Some(given) = &self.given else {
            let file = std::fs::File::open(path)?;
            return Ok(File { size: file.metadata()?.len(), bytes: Box::new(file) });
        };
        let bytes = given.get(&self.canonicalize(path)?);
        let bytes = bytes.ok_or_else(|| Error::new(ErrorKind::IsADirectory, "Is a directory"))?;
        Ok(File { size: bytes.len() as u64, bytes: Box::new(Cursor::new(bytes.clone())) })
    }

    /// The one path that all paths to this file or folder share.
    ///
    /// # Errors
    /// If nothing is there.
    pub fn canonicalize(&self, path: impl AsRef<Path>) -> Result<PathBuf> {
        let Some(given) = &self.given else { return path.as_ref().canonicalize() };
        let plain = plain(path.as_ref());
        let first = given.range(plain.clone()..).next();
        if first.is_some_and(|(file, _)| file.starts_with(&plain)) {
            Ok(plain)
        } else {
            Err(Error::new(ErrorKind::NotFound, "No such file or directory"))
        }
    }

    /// Whether a file or a folder is there.
    pub fn exists(&self, path: impl AsRef<Path>) -> bool {
        if self.given.is_some() { self.canonicalize(path).is_ok() } else { path.as_ref().exists() }
    }

    /// Whether an ordinary file is there.
    pub fn is_file(&self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        self.given.as_ref().map_or_else(|| path.is_file(), |given| given.contains_key(&plain(path)))
    }
}

impl<P: AsRef<Path>, B: Into<Vec<u8>>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (plain(path.as_ref()), bytes.into().into()));
        Self { given: Some(Arc::new(files.collect())) }
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.given {
            Some(given) => out.debug_set().entries(given.keys()).finish(),
            None => out.write_str("the disk"),
        }
    }
}

/// Without `.`, and without each `..` that follows a folder.
fn plain(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.into_iter().collect()
}

/// A file that is open for reading.
pub struct File {
    bytes: Box<dyn Read + Send + Sync>,
    size: u64,
}

impl File {
    /// Its length in bytes, which is 0 for a pipe or a device.
    pub fn size(&self) -> u64 {
        self.size
    }
}

impl Read for File {
    fn read(&mut self, into: &mut [u8]) -> Result<usize> {
        self.bytes.read(into)
    }
}

impl fmt::Debug for File {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("File").field("size", &self.size).finish_non_exhaustive()
    }
}
