//! Streams an XML document as one small tree for each child of its root.

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::source::Source;
use super::{Files, ImportError};

const MAX_DEPTH: usize = 64;
const MAX_CHILDREN: usize = 6_000_000;

/// Elements in document order, with all their text in one buffer.
#[derive(Default)]
struct Tree {
    text: String,
    tags: Vec<Tag>,
    attributes: Vec<(Range<usize>, Range<usize>)>,
}

struct Tag {
    name: Range<usize>,
    attributes: Range<usize>,
    /// The first tag that is not inside this one.
    after: usize,
    line: usize,
}

impl Tree {
    fn store(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }

    fn push(&mut self, start: &BytesStart<'_>, line: usize) -> Result<(), quick_xml::Error> {
        let first = self.attributes.len();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            let pair = (self.store(attribute.key.0), self.store(&value));
            self.attributes.push(pair);
        }
        let name = self.store(start.local_name().into_inner());
        let attributes = first..self.attributes.len();
        self.tags.push(Tag { name, attributes, after: self.tags.len() + 1, line });
        Ok(())
    }
}

pub(super) struct Document<'a> {
    reader: Reader<Source<'a>>,
    buffer: Vec<u8>,
    root: Tree,
    child: Tree,
    children: usize,
    finished: bool,
    #[cfg_attr(not(feature = "osm"), expect(dead_code))]
    pub has_doctype: bool,
}

impl<'a> Document<'a> {
    pub fn open(files: &Files, path: &Path) -> Result<Self, ImportError> {
        Self::new(Source::open(files, path).map_err(ImportError::new)?)
    }

    pub fn parse(text: &'a str) -> Result<Self, ImportError> {
        Self::new(Source::text(text))
    }

    fn new(source: Source<'a>) -> Result<Self, ImportError> {
        let (mut reader, mut buffer, mut root) = (Reader::from_reader(source), Vec::new(), Tree::default());
        let (mut has_doctype, mut is_first) = (false, true);
        loop {
            buffer.clear();
            let line = reader.get_ref().line();
            let (start, finished) = match reader.read_event_into(&mut buffer) {
                Ok(Event::Start(start)) => (start, false),
                Ok(Event::Empty(start)) => (start, true),
                Ok(Event::Eof) => return Err(ImportError::new("it holds no XML element")),
                Ok(Event::Decl(declaration)) if std::mem::take(&mut is_first) => {
                    reader.get_mut().decode_as(&declaration).map_err(ImportError::new)?;
                    continue;
                }
                Ok(other) => {
                    is_first &= matches!(other, Event::Text(_));
                    has_doctype |= matches!(other, Event::DocType(_));
                    continue;
                }
                Err(error) => return Err(malformed(line, error)),
            };
            root.push(&start, line).map_err(|error| malformed(line, error))?;
            return Ok(Self {
                reader,
                buffer,
                root,
                child: Tree::default(),
                children: 0,
                finished,
                has_doctype,
            });
        }
    }

    /// The root element, without its children.
    pub fn root(&self) -> Element<'_> {
        Element { tree: &self.root, index: 0 }
    }

    /// Whether the root has no children, before any has been read.
    #[cfg(feature = "sumo")]
    pub fn is_root_empty(&self) -> bool {
        self.finished
    }

    /// Fails unless the root has one of these names.
    pub fn expect_root(&self, names: &[&str], what: &str) -> Result<(), ImportError> {
        let root = self.root();
        if names.contains(&root.name()) { Ok(()) } else { Err(root.fault(format!("this is not {what}"))) }
    }

    /// The next child of the root.
    pub fn next(&mut self) -> Result<Option<Element<'_>>, ImportError> {
        self.child.text.clear();
        self.child.tags.clear();
        self.child.attributes.clear();
        self.reader.get_mut().release();
        self.children += 1;
        if self.children > MAX_CHILDREN {
            return Err(self.root().fault("it holds more than the limit of 6 million elements"));
        }
        let mut open = Vec::new();
        while !self.finished {
            self.buffer.clear();
            let line = self.reader.get_ref().line();
            let fault = |cause: &str| Err(ImportError::at(format!("line {line}"), cause));
            match self.reader.read_event_into(&mut self.buffer).map_err(|error| malformed(line, error))? {
                Event::Start(_) if open.len() >= MAX_DEPTH => {
                    return fault("elements nest more than 64 deep");
                }
                Event::Start(start) => {
                    open.push(self.child.tags.len());
                    self.child.push(&start, line).map_err(|error| malformed(line, error))?;
                }
                Event::Empty(start) => {
                    self.child.push(&start, line).map_err(|error| malformed(line, error))?
                }
                Event::End(_) => match open.pop() {
                    Some(index) => self.child.tags[index].after = self.child.tags.len(),
                    None => self.finished = true,
                },
                Event::Eof => return fault("the file ends before its elements are closed"),
                _ => {}
            }
            if open.is_empty() && !self.child.tags.is_empty() {
                return Ok(Some(Element { tree: &self.child, index: 0 }));
            }
        }
        Ok(None)
    }
}

fn malformed(line: usize, error: quick_xml::Error) -> ImportError {
    let cause = match error {
        quick_xml::Error::Io(error) => error.to_string(),
        other => format!("not well-formed XML: {other}"),
    };
    ImportError::at(format!("line {line}"), cause)
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    tree: &'a Tree,
    index: usize,
}

impl<'a> Element<'a> {
    /// The name without its namespace prefix.
    pub fn name(self) -> &'a str {
        &self.tree.text[self.tree.tags[self.index].name.clone()]
    }

    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let text = &self.tree.text;
        let own = &self.tree.attributes[self.tree.tags[self.index].attributes.clone()];
        own.iter().map(|(key, value)| (&text[key.clone()], &text[value.clone()]))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let (tree, end) = (self.tree, self.tree.tags[self.index].after);
        let inside = move |index: usize| (index < end).then_some(Self { tree, index });
        std::iter::successors(inside(self.index + 1), move |child| inside(tree.tags[child.index].after))
    }

    /// It and all that is inside it.
    #[cfg(feature = "opendrive")]
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.tree.tags[self.index].after).map(move |index| Self { tree: self.tree, index })
    }

    pub fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn get(self, key: &str) -> Option<&'a str> {
        self.attributes().find(|&(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn text(self, key: &str) -> Result<&'a str, ImportError> {
        self.get(key).ok_or_else(|| self.missing(key))
    }

    pub fn optional_number(self, key: &str) -> Result<Option<f64>, ImportError> {
        let parse = |text| finite(text).ok_or_else(|| self.invalid(key, "a finite number"));
        self.get(key).map(parse).transpose()
    }

    pub fn number(self, key: &str) -> Result<f64, ImportError> {
        self.optional_number(key)?.ok_or_else(|| self.missing(key))
    }

    pub fn number_or(self, key: &str, default: f64) -> Result<f64, ImportError> {
        Ok(self.optional_number(key)?.unwrap_or(default))
    }

    pub fn integer<T: FromStr>(self, key: &str) -> Result<T, ImportError> {
        self.text(key)?.trim().parse().map_err(|_| self.invalid(key, "a whole number in range"))
    }

    pub fn missing(self, key: &str) -> ImportError {
        self.fault(format!("the attribute {key} is missing"))
    }

    pub fn invalid(self, key: &str, expected: &str) -> ImportError {
        let value: String = self.get(key).unwrap_or_default().chars().take(40).collect();
        self.fault(format!("{key}={value:?} is not {expected}"))
    }

    pub fn fault(self, cause: impl ToString) -> ImportError {
        let id = self.get("id").map(|id| format!(" id={id:?}")).unwrap_or_default();
        ImportError::at(format!("line {}, <{}{id}>", self.tree.tags[self.index].line, self.name()), cause)
    }
}

pub(super) fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
