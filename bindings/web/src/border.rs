//! Values on their way in and out. Arguments come as `JsValue`, since the glue does not check their types.

use std::fmt::Display;

use ca2rve_simulation::AgentId;
use js_sys::{Array, ArrayBuffer, JSON, Object, Reflect, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

/// The error is thrown.
pub type Result<T> = std::result::Result<T, JsValue>;

pub fn refusal(cause: impl Display) -> JsValue {
    JsError::new(&cause.to_string()).into()
}

/// JSON would turn a NaN into `null`, which counts as left out, and a typed array into an object.
fn faithful(_key: JsValue, value: JsValue) -> JsValue {
    match value.as_f64() {
        Some(number) if !number.is_finite() => number.to_string().into(),
        None if ArrayBuffer::is_view(&value) => Array::from(&value).into(),
        _ => value,
    }
}

fn stringified(value: &JsValue) -> Result<String> {
    thread_local! {
        static FAITHFUL: Closure<dyn Fn(JsValue, JsValue) -> JsValue> = Closure::new(faithful);
    }
    let text = FAITHFUL.with(|it| JSON::stringify_with_replacer(value, it.as_ref()))?;
    Ok(text.as_string().unwrap_or_else(|| "null".into()))
}

/// Options or a command, as the text that the host layer reads. A string is TOML or JSON already.
pub fn table(value: &JsValue) -> Result<String> {
    match value.as_string() {
        Some(text) => Ok(text),
        None if value.is_null_or_undefined() => Ok(String::new()),
        None if value.is_object() && !value.is_array() => stringified(value),
        None => Err(refusal("expected an object, or its text in TOML or JSON")),
    }
}

/// The argument that messages call `name`.
pub fn read<T: DeserializeOwned>(name: &str, value: &JsValue) -> Result<T> {
    // By way of a `Value`, a message names no line in a text that the caller never saw.
    let read = serde_json::from_str(&stringified(value)?).and_then(serde_json::from_value);
    read.map_err(|cause| refusal(format_args!("{name}: {cause}")))
}

pub fn number(name: &str, value: &JsValue) -> Result<f64> {
    value.as_f64().ok_or_else(|| refusal(format_args!("{name}: expected a number")))
}

pub fn agent(id: &JsValue) -> Result<AgentId> {
    read::<u64>("id", id).map(Into::into)
}

pub fn bytes(name: &str, value: &JsValue) -> Result<Vec<u8>> {
    if let Some(bytes) = value.dyn_ref::<Uint8Array>() {
        Ok(if bytes.length() == 0 { Vec::new() } else { bytes.to_vec() })
    } else if let Some(buffer) = value.dyn_ref::<ArrayBuffer>() {
        // One that has been handed to a worker is empty, and refuses a view.
        Ok(if buffer.byte_length() == 0 { Vec::new() } else { Uint8Array::new(buffer).to_vec() })
    } else {
        Err(refusal(format_args!("{name}: expected a Uint8Array or an ArrayBuffer")))
    }
}

/// As plain objects and arrays.
pub fn plain(value: &impl Serialize) -> Result<JsValue> {
    JSON::parse(&serde_json::to_string(value).map_err(refusal)?)
}

pub fn object(fields: impl IntoIterator<Item = (&'static str, JsValue)>) -> Result<JsValue> {
    let object = Object::new();
    fields.into_iter().try_for_each(|(key, value)| Reflect::set(&object, &key.into(), &value).map(drop))?;
    Ok(object.into())
}
