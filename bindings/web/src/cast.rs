//! A ray cast that is written in JavaScript.

use std::cell::OnceCell;

use ca2rve_simulation::SimulationError;
use js_sys::{Array, Function};
use wasm_bindgen::prelude::*;

use crate::border::{Result, refusal};

/// Without a function nothing is in the way. What the function throws is kept until the work is over.
pub struct Cast {
    function: Option<Function>,
    thrown: OnceCell<JsValue>,
}

impl Cast {
    pub fn new(function: JsValue) -> Result<Self> {
        let function = (!function.is_null_or_undefined()).then(|| function.dyn_into()).transpose();
        let function = function.map_err(|_| refusal("isBlocked: expected a function"))?;
        Ok(Self { function, thrown: OnceCell::new() })
    }

    pub fn has_thrown(&self) -> bool {
        self.thrown.get().is_some()
    }

    pub fn is_blocked(&self, from: [f64; 3], to: [f64; 3], target: Option<u64>) -> bool {
        let Some(function) = self.function.as_ref().filter(|_| !self.has_thrown()) else { return false };
        let [from, to] = [from, to].map(|point| Array::from_iter(point.map(JsValue::from)));
        let answer = function.call3(&JsValue::UNDEFINED, &from, &to, &target.map(|id| id as f64).into());
        answer.map_err(|thrown| self.thrown.set(thrown)).is_ok_and(|answer| answer.is_truthy())
    }

    pub fn outcome<T>(self, work: std::result::Result<T, SimulationError>) -> Result<T> {
        self.thrown.into_inner().map_or_else(|| work.map_err(refusal), Err)
    }
}
