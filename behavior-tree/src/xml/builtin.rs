//! Elements to built-in nodes.

use super::Model;
use super::element::Element;
use crate::Script;
use crate::kind::{Kind, Resume, Spec};
use crate::ports::{HOOKS, STATUSES};
use crate::scope::{Call, key_of};
use crate::value::Value;
use crate::{MAX_CHOICES, Status};

/// The type that a version 3 `BlackboardCheck…` compares, if `kind` is one.
pub(super) fn blackboard_check(kind: &str) -> Option<&str> {
    kind.strip_prefix("BlackboardCheck").filter(|of| matches!(*of, "Bool" | "Double" | "Int" | "String"))
}

fn switch_cases(kind: &str) -> Option<usize> {
    kind.strip_prefix("Switch")?.parse().ok().filter(|cases| *cases <= MAX_CHOICES)
}

pub(super) fn is_builtin(kind: &str) -> bool {
    let element = Element::new(kind);
    !matches!(Settings::new(&element).kind::<()>(), Ok(None))
}

/// Models for an editor of the built-in nodes that BehaviorTree.CPP lacks.
pub(super) fn extensions(used: &[&str]) -> Vec<Model> {
    let mut models = vec![
        Model::control("FallbackWithMemory"),
        Model::control("RandomSelector").input("weights"),
        Model::control("UtilitySelector").input("scores"),
        Model::decorator("Cooldown").input("msec"),
    ];
    for kind in used {
        if let Some(cases) = switch_cases(kind).filter(|cases| !(2..=6).contains(cases)) {
            let model = Model::control(*kind).input("variable");
            models.push((1..=cases).fold(model, |model, n| model.input(format!("case_{n}"))));
        }
    }
    models
}

/// A node of any kind, with the name and scripts of `element`.
pub(super) fn spec<L>(element: &Element, kind: Kind<L>) -> Spec<L> {
    let script = |name| element.get(name).filter(|text| !text.is_empty()).map(Script::new);
    Spec {
        kind,
        children: element.children.len(),
        name: element.get("name").map(str::to_owned),
        hooks: HOOKS.iter().filter_map(|(hook, name)| Some((*hook, script(name)?))).collect(),
    }
}

/// The built-in node that `element` stands for, if any. A subtree's body is not its concern.
pub(super) fn builtin<L>(element: &Element) -> Result<Option<Kind<L>>, String> {
    let mut settings = Settings::new(element);
    let Some(kind) = settings.kind()? else {
        return Ok(None);
    };
    if !matches!(kind, Kind::Subtree(_)) {
        refuse_other_ports(element, &settings.asked)?;
    }
    Ok(Some(kind))
}

pub(super) fn refuse_other_ports(element: &Element, known: &[impl AsRef<str>]) -> Result<(), String> {
    let known: Vec<_> = known.iter().map(AsRef::as_ref).collect();
    match element.ports().find(|(port, _)| !known.contains(&port.as_str())) {
        None => Ok(()),
        Some((port, _)) if known.is_empty() => Err(format!("has no port `{port}`, nor any other")),
        Some((port, _)) => Err(format!("has no port `{port}`; it has {}", known.join(", "))),
    }
}

/// `{=}` is short for the key of the port's own name.
pub(super) fn spelled_out(port: &str, value: &str) -> String {
    if value == "{=}" { format!("{{{port}}}") } else { value.to_owned() }
}

/// Reads ports, and notes which, so that any other can be refused.
struct Settings<'a> {
    element: &'a Element,
    asked: Vec<String>,
}

impl<'a> Settings<'a> {
    fn new(element: &'a Element) -> Self {
        Self { element, asked: Vec::new() }
    }

    fn kind<L>(&mut self) -> Result<Option<Kind<L>>, String> {
        let id = self.element.kind();
        Ok(Some(match id {
            "Sequence" => Kind::Sequence(Resume::Running),
            "ReactiveSequence" => Kind::Sequence(Resume::Reactive),
            "SequenceWithMemory" | "SequenceStar" => Kind::Sequence(Resume::Memory),
            "AsyncSequence" => Kind::Sequence(Resume::Async),
            "Fallback" => Kind::Fallback(Resume::Running),
            "ReactiveFallback" => Kind::Fallback(Resume::Reactive),
            "FallbackWithMemory" => Kind::Fallback(Resume::Memory),
            "AsyncFallback" => Kind::Fallback(Resume::Async),
            "Parallel" => Kind::Parallel {
                successes: Value::new(self.or("success_count", "-1")),
                failures: Value::new(self.or("failure_count", "1")),
            },
            "ParallelAll" => Kind::ParallelAll { failures: Value::new(self.or("max_failures", "1")) },
            "IfThenElse" => Kind::IfThenElse,
            "WhileDoElse" => Kind::WhileDoElse,
            "UtilitySelector" => Kind::Utility(self.list("scores")?),
            "RandomSelector" => Kind::Random(self.list("weights")?),
            "Inverter" => Kind::Inverter,
            "ForceSuccess" => Kind::ForceSuccess,
            "ForceFailure" => Kind::ForceFailure,
            "KeepRunningUntilFailure" => Kind::KeepRunning,
            "Repeat" => Kind::Repeat(self.value("num_cycles")?),
            "RetryUntilSuccessful" | "RetryUntilSuccesful" => Kind::Retry(self.value("num_attempts")?),
            "Timeout" => Kind::Timeout(self.value("msec")?),
            "Delay" => Kind::Delay(self.value("delay_msec")?),
            "Cooldown" => Kind::Cooldown(self.value("msec")?),
            "TryCatch" => Kind::TryCatch { catch_on_halt: self.switch("catch_on_halt", "false")? },
            "RunOnce" if self.element.get("then_skip").and_then(key_of).is_some() => {
                Kind::RunOnceBy(self.value("then_skip")?)
            }
            "RunOnce" => Kind::RunOnce { then_skip: self.switch("then_skip", "true")? },
            "Precondition" => Kind::Precondition {
                condition: Script::new(self.required("if")?),
                otherwise: self.status("else")?,
            },
            "SubTree" | "SubTreePlus" => Kind::Subtree(self.call()?),
            "AlwaysSuccess" => Kind::AlwaysSuccess,
            "AlwaysFailure" => Kind::AlwaysFailure,
            "Sleep" => Kind::Sleep(self.value("msec")?),
            "Script" => Kind::Script(Script::new(self.required("code")?)),
            "ScriptCondition" => Kind::ScriptCondition(Script::new(self.required("code")?)),
            "SetBlackboard" => {
                let key = self.required("output_key")?;
                let value = self.operand("value", false)?;
                Kind::Script(Script::new(format!("{} := {value}", key_of(&key).unwrap_or(&key))))
            }
            _ => match (switch_cases(id), blackboard_check(id)) {
                (Some(cases), _) => Kind::Switch {
                    variable: self.value("variable")?,
                    cases: (1..=cases).map(|n| self.value(&format!("case_{n}"))).collect::<Result<_, _>>()?,
                },
                (_, Some(of)) => {
                    let text = of == "String";
                    let (a, b) = (self.operand("value_A", text)?, self.operand("value_B", text)?);
                    Kind::Precondition {
                        condition: Script::new(format!("{a} == {b}")),
                        otherwise: self.status("return_on_mismatch")?,
                    }
                }
                _ => return Ok(None),
            },
        }))
    }

    fn required(&mut self, port: &str) -> Result<String, String> {
        self.asked.push(port.to_owned());
        let value = self.element.get(port).ok_or_else(|| format!("needs the port `{port}`"))?;
        Ok(spelled_out(port, value))
    }

    /// Editors write a port that was left alone as empty.
    fn or(&mut self, port: &str, default: &str) -> String {
        self.required(port).ok().filter(|value| !value.is_empty()).unwrap_or_else(|| default.to_owned())
    }

    fn value(&mut self, port: &str) -> Result<Value, String> {
        self.required(port).map(Value::new)
    }

    fn list(&mut self, port: &str) -> Result<Vec<Value>, String> {
        Ok(self.required(port)?.split(';').map(|item| Value::new(item.trim())).collect())
    }

    fn switch(&mut self, port: &str, default: &str) -> Result<bool, String> {
        match &*self.or(port, default) {
            "true" | "True" | "TRUE" | "1" => Ok(true),
            "false" | "False" | "FALSE" | "0" => Ok(false),
            other => Err(format!("`{port}` is `{other}`, not true or false")),
        }
    }

    fn status(&mut self, port: &str) -> Result<Status, String> {
        let word = self.or(port, "FAILURE");
        let found = STATUSES.iter().find(|(_, other)| *other == word);
        found
            .map(|(status, _)| *status)
            .ok_or_else(|| format!("`{port}` is `{word}`, not SUCCESS, FAILURE, RUNNING or SKIPPED"))
    }

    /// A port's value in the script language.
    fn operand(&mut self, port: &str, text: bool) -> Result<String, String> {
        let value = self.required(port)?;
        let plain = value.parse().is_ok_and(f64::is_finite) || value.parse::<bool>().is_ok();
        match key_of(&value) {
            Some(key) => Ok(key.to_owned()),
            None if plain && !text => Ok(value),
            None if !value.contains('\'') => Ok(format!("'{value}'")),
            None if !value.contains('"') => Ok(format!("\"{value}\"")),
            None => Err(format!("`{port}` has both kinds of quotation mark, which no script can hold")),
        }
    }

    fn call(&mut self) -> Result<Call, String> {
        let id = self.element.callee().filter(|id| !id.is_empty()).ok_or("needs the ID of a tree")?;
        let ports = self.element.ports().map(|(port, value)| (port.clone(), spelled_out(port, value)));
        Ok(Call { id: id.to_owned(), ports: ports.collect(), autoremap: self.switch("_autoremap", "false")? })
    }
}
