//! The options, the files and the axes that a run begins with.

use ca2rve_simulation::host::{Axes, Files, Options, Space, from_text};
use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::border::{Result, bytes, read, refusal, table};

/// One member of an object that may be left out.
fn member(place: &JsValue, key: &str) -> Result<JsValue> {
    if place.is_null_or_undefined() { Ok(JsValue::UNDEFINED) } else { Reflect::get(place, &key.into()) }
}

fn check_keys(place: &JsValue, known: &[&str]) -> Result<()> {
    if place.is_null_or_undefined() {
        return Ok(());
    }
    let expected = || format!("expected an object with {}", known.join(", "));
    if !place.is_object() {
        return Err(refusal(expected()));
    }
    let mut keys = Reflect::own_keys(place)?.into_iter().filter_map(|key| key.as_string());
    let unknown = keys.find(|key| !known.contains(&key.as_str()));
    unknown.map_or(Ok(()), |key| Err(refusal(format_args!("unknown key `{key}`; {}", expected()))))
}

/// The space of a `Setting`.
pub fn space(setting: &JsValue) -> Result<Space> {
    check_keys(setting, &["axes", "origin", "files"])?;
    let axes: Option<Axes> = read("axes", &member(setting, "axes")?)?;
    let origin: Option<_> = read("origin", &member(setting, "origin")?)?;
    Space::from(axes.unwrap_or_default()).with_origin(origin.unwrap_or_default()).map_err(refusal)
}

fn files(given: &JsValue) -> Result<Files> {
    if !given.is_null_or_undefined() && !given.is_object() {
        return Err(refusal("files: expected an object of names and their contents"));
    }
    let names = if given.is_object() { Object::keys(given.unchecked_ref::<Object>()) } else { Array::new() };
    let file = |key: JsValue| {
        let (name, content) = (key.as_string().unwrap_or_default(), Reflect::get(given, &key)?);
        let content = content.as_string().map_or_else(|| bytes(&name, &content), |text| Ok(text.into()))?;
        Ok((name, content))
    };
    names.into_iter().map(file).collect()
}

/// Options whose paths lead to `given`.
pub fn options(options: &JsValue, given: &JsValue) -> Result<Options> {
    let mut options: Options = from_text(&table(options)?).map_err(refusal)?;
    options.files = files(given)?;
    Ok(options)
}

/// The same, with the files of a `Setting`.
pub fn options_in(setting: &JsValue, text: &JsValue) -> Result<Options> {
    options(text, &member(setting, "files")?)
}
