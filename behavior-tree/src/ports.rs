//! The settings of built-in nodes, under the port names of BehaviorTree.CPP 4.

use crate::kind::{Kind, Spec};
use crate::value::Value;
use crate::{Hook, Status};

pub(crate) const HOOKS: [(Hook, &str); 8] = [
    (Hook::FailureIf, "_failureIf"),
    (Hook::SuccessIf, "_successIf"),
    (Hook::SkipIf, "_skipIf"),
    (Hook::While, "_while"),
    (Hook::OnHalted, "_onHalted"),
    (Hook::OnFailure, "_onFailure"),
    (Hook::OnSuccess, "_onSuccess"),
    (Hook::Post, "_post"),
];

pub(crate) const STATUSES: [(Status, &str); 4] = [
    (Status::Success, "SUCCESS"),
    (Status::Failure, "FAILURE"),
    (Status::Running, "RUNNING"),
    (Status::Skipped, "SKIPPED"),
];

fn word<T: PartialEq>(table: &[(T, &'static str)], wanted: &T) -> String {
    table.iter().filter(|(key, _)| key == wanted).map(|(_, word)| *word).collect()
}

impl<L> Spec<L> {
    /// The node's settings and then its scripts, as attributes.
    pub fn ports(&self) -> Vec<(String, String)> {
        let text = |port: &str, text: &str| (port.to_owned(), text.to_owned());
        let value = |port: &str, value: &Value| text(port, &value.written);
        let list = |port: &str, values: &[Value]| {
            let written: Vec<_> = values.iter().map(|value| value.written.as_str()).collect();
            text(port, &written.join(";"))
        };
        let mut ports = match &self.kind {
            Kind::Parallel { successes, failures } => {
                vec![value("success_count", successes), value("failure_count", failures)]
            }
            Kind::ParallelAll { failures } => vec![value("max_failures", failures)],
            Kind::Switch { variable, cases } => {
                let cases = cases.iter().zip(1..).map(|(case, n)| value(&format!("case_{n}"), case));
                std::iter::once(value("variable", variable)).chain(cases).collect()
            }
            Kind::Utility(scores) => vec![list("scores", scores)],
            Kind::Random(weights) => vec![list("weights", weights)],
            Kind::Repeat(count) => vec![value("num_cycles", count)],
            Kind::Retry(count) => vec![value("num_attempts", count)],
            Kind::Timeout(period) | Kind::Cooldown(period) | Kind::Sleep(period) => {
                vec![value("msec", period)]
            }
            Kind::Delay(period) => vec![value("delay_msec", period)],
            Kind::RunOnce { then_skip } => vec![text("then_skip", &then_skip.to_string())],
            Kind::RunOnceBy(key) => vec![value("then_skip", key)],
            Kind::TryCatch { catch_on_halt } => vec![text("catch_on_halt", &catch_on_halt.to_string())],
            Kind::Precondition { condition, otherwise } => {
                vec![text("if", condition.text()), text("else", &word(&STATUSES, otherwise))]
            }
            Kind::Script(script) | Kind::ScriptCondition(script) => {
                vec![text("code", script.text())]
            }
            Kind::Subtree(call) => {
                let autoremap = call.autoremap.then(|| text("_autoremap", "true"));
                call.ports.iter().cloned().chain(autoremap).collect()
            }
            _ => Vec::new(),
        };
        ports.extend(self.hooks.iter().map(|(hook, script)| text(&word(&HOOKS, hook), script.text())));
        ports
    }
}
