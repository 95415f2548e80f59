//! Text to elements.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::element::{Element, is_name};
use super::{Error, MAX_BYTES};
use crate::MAX_DEPTH;

/// Comparing attributes takes time that grows with the square of their number.
const MAX_ATTRIBUTES: usize = 1024;

/// `<root>` and `<BehaviorTree>` stand above the nodes.
const MAX_NESTING: usize = MAX_DEPTH + 2;

pub(super) fn read(text: &str) -> Result<Element, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(format!("the text is longer than {MAX_BYTES} bytes")));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines = |from: usize, to: u64| {
        let passed = text.as_bytes().get(from..to as usize).unwrap_or_default();
        passed.iter().filter(|&&byte| byte == b'\n').count()
    };
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let mut root = None;
    let mut next_line = 1;
    loop {
        let (line, from) = (next_line, reader.buffer_position() as usize);
        let event = reader
            .read_event()
            .map_err(|error| Error::at(1 + lines(0, reader.error_position()), explain(&error)))?;
        next_line += lines(from, reader.buffer_position());
        let words = match event {
            Event::Start(_) if root.is_some() => {
                return Err(Error::at(line, "an element follows the root"));
            }
            Event::Start(_) if open.len() == MAX_NESTING => {
                return Err(Error::at(line, format!("the tree is more than {MAX_DEPTH} nodes deep")));
            }
            Event::Start(start) => {
                open.push(element(&start, line).map_err(|cause| Error::at(line, cause))?);
                continue;
            }
            Event::End(_) => {
                let closed =
                    open.pop().map(|element| Element { text: element.text.trim().to_owned(), ..element });
                match open.last_mut() {
                    Some(parent) => parent.children.extend(closed),
                    None => root = closed,
                }
                continue;
            }
            Event::Text(words) => words.into_inner().into_owned(),
            Event::CData(words) => words.into_inner().into_owned(),
            Event::GeneralRef(name) => unescape(&format!("&{};", name.into_inner()))
                .map_err(|error| Error::at(line, explain(&error)))?
                .into_owned(),
            Event::Eof => break,
            _ => continue,
        };
        match open.last_mut() {
            Some(element) => element.text += &words,
            None if words.trim().is_empty() => {}
            None => {
                return Err(Error::at(line, "this is not XML: text stands outside any element"));
            }
        }
    }
    match open.last() {
        Some(element) => Err(element.error(format!("<{}> is never closed", element.tag))),
        None => root.ok_or_else(|| Error::new("there is no <root> element")),
    }
}

fn element(start: &BytesStart<'_>, line: usize) -> Result<Element, String> {
    let name = |name: &str| {
        is_name(name).then(|| name.to_owned()).ok_or_else(|| format!("`{name}` is not an XML name"))
    };
    let mut element = Element { tag: name(start.name().0)?, line, ..Element::default() };
    for attribute in start.attributes() {
        if element.attributes.len() == MAX_ATTRIBUTES {
            return Err(format!("<{}> has more than {MAX_ATTRIBUTES} attributes", element.tag));
        }
        let attribute = attribute.map_err(|error| format!("in <{}>: {}", element.tag, explain(&error)))?;
        let key = name(attribute.key.0)?;
        // Not normalised: BehaviorTree.CPP keeps the line ends in a script.
        element.attributes.push((key, unescaped(&attribute.value)));
    }
    Ok(element)
}

/// As in BehaviorTree.CPP, an ampersand that begins no reference stands for itself.
fn unescaped(value: &str) -> String {
    let mut pieces = value.split('&');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces
        .map(|piece| format!("&{piece}"))
        .fold(first, |text, piece| text + &unescape(&piece).unwrap_or(piece.as_str().into()))
}

/// The parser keeps the detail in an error's sources.
fn explain(error: &dyn std::error::Error) -> String {
    match error.source() {
        Some(source) => format!("{error}: {}", explain(source)),
        None => error.to_string(),
    }
}
