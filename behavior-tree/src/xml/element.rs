//! A plain XML element, and how it is written.

use super::Error;

#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// 0 if the element was not read from text.
    pub line: usize,
}

impl PartialEq for Element {
    fn eq(&self, other: &Self) -> bool {
        self.tag == other.tag
            && self.text == other.text
            && self.attributes.len() == other.attributes.len()
            && self.attributes.iter().all(|(name, value)| other.get(name) == Some(value))
            && self.children == other.children
    }
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.to_owned(), ..Self::default() }
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.set(name, value);
        self
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(other, _)| other == name);
        found.map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: &str) {
        match self.attributes.iter_mut().find(|(other, _)| other == name) {
            Some((_, old)) => value.clone_into(old),
            None => self.attributes.push((name.to_owned(), value.to_owned())),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.attributes.retain(|(other, _)| other != name);
    }

    /// Renames an attribute, unless the new name is taken.
    pub fn rename(&mut self, old: &str, new: &str) {
        if self.get(new).is_none()
            && let Some((name, _)) = self.attributes.iter_mut().find(|(name, _)| name == old)
        {
            new.clone_into(name);
        }
    }

    pub fn tagged<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// Everything below this element, depth first.
    pub fn descendants(&self) -> impl Iterator<Item = &Element> {
        let mut stack: Vec<_> = self.children.iter().rev().collect();
        std::iter::from_fn(move || {
            let element = stack.pop()?;
            stack.extend(element.children.iter().rev());
            Some(element)
        })
    }

    /// Whether a node is written as `<Action ID="Stop"/>` and not as `<Stop/>`.
    pub fn is_explicit(&self) -> bool {
        matches!(&*self.tag, "Action" | "Condition" | "Control" | "Decorator")
    }

    /// The kind of a node, in either spelling.
    pub fn kind(&self) -> &str {
        if self.is_explicit() { self.get("ID").unwrap_or_default() } else { &self.tag }
    }

    pub fn set_kind(&mut self, kind: &str) {
        if self.is_explicit() {
            self.set("ID", kind);
        } else {
            kind.clone_into(&mut self.tag);
        }
    }

    /// The id of the tree that a `<SubTree>` calls.
    pub fn callee(&self) -> Option<&str> {
        self.get("ID").filter(|_| self.tag == "SubTree")
    }

    pub fn ports(&self) -> impl Iterator<Item = &(String, String)> {
        self.attributes.iter().filter(|(name, _)| is_port(name))
    }

    pub fn error(&self, cause: impl ToString) -> Error {
        Error::at(self.line, cause)
    }

    pub fn write(&self, depth: usize, out: &mut String) -> Result<(), Error> {
        let indent = "  ".repeat(depth);
        *out += &format!("{indent}<{}", self.tag);
        for (name, value) in &self.attributes {
            *out += &format!(" {name}=\"{}\"", self.escape(value)?);
        }
        if self.children.is_empty() && self.text.is_empty() {
            *out += "/>\n";
            return Ok(());
        }
        *out += &format!(">{}", self.escape(&self.text)?);
        if !self.children.is_empty() {
            out.push('\n');
            for child in &self.children {
                child.write(depth + 1, out)?;
            }
            *out += &indent;
        }
        *out += &format!("</{}>\n", self.tag);
        Ok(())
    }

    fn escape(&self, text: &str) -> Result<String, Error> {
        let forbidden =
            |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
        if text.contains(forbidden) {
            return Err(self.error(format!("XML cannot hold the characters of {text:?}")));
        }
        // Apostrophes stay as they are, since scripts are full of them. Other readers would turn
        // bare tabs and line ends into spaces.
        Ok(quick_xml::escape::partial_escape(text)
            .replace('"', "&quot;")
            .replace('\t', "&#9;")
            .replace('\n', "&#10;")
            .replace('\r', "&#13;"))
    }
}

/// Attributes that start with an underscore are for scripts and editors.
pub(super) fn is_port(attribute: &str) -> bool {
    !matches!(attribute, "ID" | "name") && !attribute.starts_with('_')
}

/// Whether `text` can be a tag or an attribute's name.
pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || "_-.:".contains(c))
}
