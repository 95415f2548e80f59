//! Writes items, and remembers the names that it has spelled.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::*;

/// How many bytes gather before they go to the drain.
const CHUNK: usize = 1 << 14;

type Drain<'a> = &'a mut dyn FnMut(&[u8]);

#[derive(Default)]
pub(crate) struct Writer<'a> {
    pub bytes: Vec<u8>,
    /// Takes the bytes as they come, so that they are never all in memory. Nobody will read those, so the
    /// names of types and fields are left out, and so is the sign of a zero, which `min` and `max` leave to the platform.
    pub drain: Option<Drain<'a>>,
    /// The names of newtypes that hold an index, each with the number of things that there are to name.
    pub counts: &'a [(&'a str, usize)],
    /// The one of them whose index comes next.
    pub count_due: Option<(&'a str, usize)>,
    labels: HashMap<Label<'a>, usize, FixedState>,
    /// For each label, the name that each position last had.
    fields: Vec<Vec<&'a str>>,
    /// How many `Some`s are round the next item.
    somes: usize,
}

impl<'a> Writer<'a> {
    #[inline]
    fn byte(&mut self, byte: u8) {
        self.somes = 0;
        self.bytes.push(byte);
    }

    #[inline]
    fn fixed<const N: usize>(&mut self, first: u8, rest: [u8; N]) {
        self.byte(first);
        self.bytes.extend_from_slice(&rest);
    }

    fn head(&mut self, major: u8, number: u64) {
        match number {
            0..24 => self.byte(major | number as u8),
            24..=0xFF => self.fixed(major | 24, [number as u8]),
            0x100..=0xFFFF => self.fixed(major | 25, (number as u16).to_be_bytes()),
            0x1_0000..=0xFFFF_FFFF => self.fixed(major | 26, (number as u32).to_be_bytes()),
            _ => self.fixed(major | 27, number.to_be_bytes()),
        }
    }

    pub fn unit(&mut self) {
        self.byte(UNDEFINED);
    }

    #[inline]
    pub fn bool(&mut self, value: bool) {
        self.byte(if value { TRUE } else { FALSE });
    }

    pub fn unsigned(&mut self, value: u64) {
        self.head(UNSIGNED, value);
    }

    pub fn signed(&mut self, value: i64) {
        if value < 0 { self.head(NEGATIVE, !value as u64) } else { self.unsigned(value as u64) }
    }

    #[inline]
    pub fn f32(&mut self, value: f32) {
        let value = if self.drain.is_some() { value + 0.0 } else { value };
        self.fixed(F32, value.to_be_bytes());
    }

    #[inline]
    pub fn f64(&mut self, value: f64) {
        let value = if self.drain.is_some() { value + 0.0 } else { value };
        self.fixed(F64, value.to_be_bytes());
    }

    pub fn text(&mut self, value: &str) {
        self.head(TEXT, value.len() as u64);
        self.bytes.extend_from_slice(value.as_bytes());
    }

    pub fn blob(&mut self, value: &[u8]) {
        self.head(BYTES, value.len() as u64);
        self.bytes.extend_from_slice(value);
    }

    #[inline]
    pub fn some(&mut self) {
        self.somes += 1;
    }

    pub fn none(&mut self) {
        self.bytes.extend(std::iter::repeat_n(SOME, self.somes));
        self.byte(NULL);
    }

    /// Without a length, it must be closed with [`Self::close`].
    pub fn list(&mut self, length: Option<usize>) {
        self.collection(ARRAY, length);
    }

    /// As [`Self::list`].
    pub fn map(&mut self, length: Option<usize>) {
        self.collection(MAP, length);
    }

    fn collection(&mut self, major: u8, length: Option<usize>) {
        match length {
            Some(length) => self.head(major, length as u64),
            None => self.byte(major | OPEN_ENDED),
        }
    }

    pub fn close(&mut self) {
        self.byte(BREAK);
    }

    /// Its content comes next.
    pub fn variant(&mut self, label: Label<'a>) {
        if self.drain.is_some() {
            return self.text(label.1);
        }
        self.fixed(VARIANT, [ARRAY | 2]);
        self.label(label);
    }

    /// Gives the number that [`Self::field`] needs.
    pub fn record(&mut self, label: Label<'a>, fields: usize) -> usize {
        if self.drain.is_some() {
            if self.bytes.len() > CHUNK {
                self.flush();
            }
            self.list(Some(fields));
            return 0;
        }
        self.byte(RECORD);
        self.head(ARRAY, fields as u64 + 1);
        self.label(label)
    }

    /// Its value comes next. Positions count up from 0.
    #[inline]
    pub fn field(&mut self, record: usize, position: usize, name: &'a str) {
        let known = || self.fields[record].get(position);
        if self.drain.is_none() && !known().is_some_and(|&known| std::ptr::eq(known, name)) {
            self.spell(record, position, name);
        }
    }

    fn spell(&mut self, record: usize, position: usize, name: &'a str) {
        let names = &mut self.fields[record];
        match names.get_mut(position) {
            Some(known) if *known == name => return,
            Some(known) => *known = name,
            None => names.push(name),
        }
        self.fixed(NAME, [ARRAY | 2]);
        self.text(name);
    }

    fn label(&mut self, label: Label<'a>) -> usize {
        let next = self.fields.len();
        let number = *self.labels.entry(label).or_insert(next);
        if number == next {
            self.fields.push(Vec::new());
            self.byte(ARRAY | 2);
            self.text(label.0);
            self.text(label.1);
        } else {
            self.unsigned(number as u64);
        }
        number
    }

    pub fn flush(&mut self) {
        if let Some(drain) = &mut self.drain {
            drain(&self.bytes);
            self.bytes.clear();
        }
    }
}
