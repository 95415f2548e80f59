//! Serde's values as the writer's items.

use serde::ser::{self, Serialize, Serializer};

use super::{Label, Writer};
use crate::error::{Error, Result};

type Name = &'static str;

/// A list, map or struct that is being written.
pub(crate) struct Compound<'w, 'a> {
    writer: &'w mut Writer<'a>,
    length: Option<usize>,
    written: usize,
    record: usize,
}

impl<'w, 'a> Compound<'w, 'a> {
    fn list(writer: &'w mut Writer<'a>, length: Option<usize>) -> Result<Self> {
        writer.list(length);
        Ok(Self { writer, length, written: 0, record: 0 })
    }

    fn record(writer: &'w mut Writer<'a>, label: Label<'a>, fields: usize) -> Result<Self> {
        let record = writer.record(label, fields);
        Ok(Self { writer, length: Some(fields), written: 0, record })
    }

    fn push(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        self.written += 1;
        value.serialize(&mut *self.writer)
    }

    fn finish(self) -> Result<()> {
        match self.length {
            None => self.writer.close(),
            Some(length) if length == self.written => {}
            Some(length) => {
                return Err(Error::new(format!("{length} items were announced, but {} came", self.written)));
            }
        }
        Ok(())
    }
}

macro_rules! atoms {
    ($($method:ident($kind:ty) => $write:ident),+) => {$(
        #[inline]
        fn $method(self, value: $kind) -> Result<()> {
            self.$write(value.into());
            Ok(())
        }
    )+};
}

impl<'w, 'a> Serializer for &'w mut Writer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'w, 'a>;
    type SerializeTuple = Compound<'w, 'a>;
    type SerializeTupleStruct = Compound<'w, 'a>;
    type SerializeTupleVariant = Compound<'w, 'a>;
    type SerializeMap = Compound<'w, 'a>;
    type SerializeStruct = Compound<'w, 'a>;
    type SerializeStructVariant = Compound<'w, 'a>;

    atoms! {
        serialize_bool(bool) => bool, serialize_f32(f32) => f32, serialize_f64(f64) => f64,
        serialize_u8(u8) => unsigned, serialize_u16(u16) => unsigned, serialize_u64(u64) => unsigned,
        serialize_i8(i8) => signed, serialize_i16(i16) => signed, serialize_i32(i32) => signed,
        serialize_i64(i64) => signed, serialize_str(&str) => text, serialize_bytes(&[u8]) => blob
    }

    #[inline]
    fn serialize_u32(self, value: u32) -> Result<()> {
        if let Some((name, count)) = self.count_due.take().filter(|&(_, count)| value as usize >= count) {
            return Err(Error::new(format!("there is no {name} {value} among {count}")));
        }
        self.serialize_u64(value.into())
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_i128(self, value: i128) -> Result<()> {
        self.serialize_bytes(&value.to_be_bytes())
    }

    fn serialize_u128(self, value: u128) -> Result<()> {
        self.serialize_bytes(&value.to_be_bytes())
    }

    fn serialize_char(self, value: char) -> Result<()> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_none(self) -> Result<()> {
        self.none();
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        self.some();
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<()> {
        self.unit();
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Result<()> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, of: Name, _: u32, name: Name) -> Result<()> {
        self.variant((of, name));
        self.serialize_unit()
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Result<()> {
        self.count_due = self.counts.iter().find(|it| it.0 == name).copied();
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        of: Name,
        _: u32,
        name: Name,
        value: &T,
    ) -> Result<()> {
        self.variant((of, name));
        value.serialize(self)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Compound<'w, 'a>> {
        Compound::list(self, length)
    }

    fn serialize_tuple(self, length: usize) -> Result<Compound<'w, 'a>> {
        Compound::list(self, Some(length))
    }

    fn serialize_tuple_struct(self, _: Name, length: usize) -> Result<Compound<'w, 'a>> {
        Compound::list(self, Some(length))
    }

    fn serialize_tuple_variant(
        self,
        of: Name,
        _: u32,
        name: Name,
        length: usize,
    ) -> Result<Compound<'w, 'a>> {
        self.variant((of, name));
        Compound::list(self, Some(length))
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Compound<'w, 'a>> {
        self.map(length);
        Ok(Compound { writer: self, length, written: 0, record: 0 })
    }

    fn serialize_struct(self, of: Name, fields: usize) -> Result<Compound<'w, 'a>> {
        Compound::record(self, (of, ""), fields)
    }

    fn serialize_struct_variant(
        self,
        of: Name,
        _: u32,
        name: Name,
        fields: usize,
    ) -> Result<Compound<'w, 'a>> {
        self.variant((of, name));
        Compound::record(self, (of, name), fields)
    }
}

macro_rules! compounds {
    ($($compound:ident::$method:ident($($name:ident)?)),+) => {$(
        impl ser::$compound for Compound<'_, '_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Result<()> {
                $(self.writer.field(self.record, self.written, $name);)?
                self.push(value)$(.map_err(|error| error.within($name)))?
            }

            fn end(self) -> Result<()> {
                self.finish()
            }
        }
    )+};
}

compounds! {
    SerializeSeq::serialize_element(), SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(), SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(name), SerializeStructVariant::serialize_field(name)
}

impl ser::SerializeMap for Compound<'_, '_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.push(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.serialize(&mut *self.writer)
    }

    fn end(self) -> Result<()> {
        self.finish()
    }
}
