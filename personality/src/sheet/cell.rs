//! What one cell means.

use crate::Error;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Missing,
    Number(f64),
    Text,
}

impl Cell {
    pub fn parse(text: &str) -> Self {
        const MISSING: [&str; 11] = ["", "NA", "N/A", "#N/A", "<NA>", "NaN", "null", "none", ".", "-", "–"];
        if let &[digit @ b'0'..=b'9'] = text.as_bytes() {
            return Self::Number(f64::from(digit - b'0'));
        }
        if MISSING.iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Self::Missing;
        }
        let number = text.parse().or_else(|_| text.chars().map(plain).collect::<String>().parse::<f64>());
        number.ok().filter(|number| number.is_finite()).map_or(Self::Text, Self::Number)
    }

    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

/// Decimal commas, typographic minus signs and full-width forms as ASCII.
fn plain(character: char) -> char {
    match character {
        ',' => '.',
        '−' | '–' => '-',
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character),
        _ => character,
    }
}

/// Whether the text is like 1,250, which is a decimal in some countries and thousands in others.
pub(super) fn may_be_thousands(text: &str) -> bool {
    text.split_once(',').is_some_and(|(_, after)| after.len() == 3)
}

/// A name without its letter case, spaces and punctuation, so that `Op 1` is `op_1`.
pub(super) fn simplified(name: &str) -> String {
    name.chars().map(plain).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The start of a cell in quotes, for a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}

pub(super) fn fault(row: usize, column: usize, heading: &str, cause: impl ToString) -> Error {
    Error::Cell { row, column: column + 1, heading: heading.to_owned(), cause: cause.to_string() }
}
