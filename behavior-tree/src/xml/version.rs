//! Translation between versions 3 and 4. In memory a document is always in version 4.

use super::Error;
use super::element::{Element, is_port};
use crate::ports::HOOKS;
use crate::scope::key_of;

/// A version of BehaviorTree.CPP's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Version {
    /// For BehaviorTree.CPP 3 and Groot. It has no scripts.
    V3,
    /// For BehaviorTree.CPP 4 and Groot2.
    #[default]
    V4,
}

const FORMAT: &str = "BTCPP_format";

const ONLY_IN_4: [&str; 9] = [
    "AsyncFallback",
    "AsyncSequence",
    "ParallelAll",
    "Precondition",
    "RunOnce",
    "Script",
    "ScriptCondition",
    "Sleep",
    "TryCatch",
];

/// Rewrites a file in version 4's words. A file that states no version is in version 3.
pub(super) fn upgrade(root: &mut Element, warnings: &mut Vec<Error>) -> Result<(), Error> {
    let stated = root.get(FORMAT).map(str::to_owned);
    let old = match stated.as_deref() {
        None | Some("3") => true,
        Some("4") => false,
        Some(other) => {
            return Err(root.error(format!("{FORMAT} is `{other}`; 3 and 4 can be read")));
        }
    };
    root.set(FORMAT, "4");
    for_each_node(root, &mut |node| {
        match node.kind() {
            "SequenceStar" => node.set_kind("SequenceWithMemory"),
            "RetryUntilSuccesful" => node.set_kind("RetryUntilSuccessful"),
            "Parallel" => {
                node.rename("threshold", "success_count");
                node.rename("success_threshold", "success_count");
                node.rename("failure_threshold", "failure_count");
            }
            "SubTreePlus" if !node.is_explicit() => {
                node.set_kind("SubTree");
                node.rename("__autoremap", "_autoremap");
            }
            "SubTree" if old => {
                node.rename("__shared_blackboard", "_autoremap");
                for (port, value) in &mut node.attributes {
                    if is_port(port) && !value.is_empty() && key_of(value).is_none() {
                        if stated.is_none() {
                            let cause = format!(
                                "without {FORMAT}=\"4\", {port}=\"{value}\" names a key and is no literal"
                            );
                            warnings.push(Error::at(node.line, cause));
                        }
                        *value = format!("{{{value}}}");
                    }
                }
            }
            _ => {}
        }
        Ok(())
    })
}

/// Rewrites a file in version 3's words.
pub(super) fn downgrade(root: &mut Element) -> Result<(), Error> {
    root.remove(FORMAT);
    for_each_node(root, &mut |node| {
        let hook = HOOKS.iter().map(|(_, name)| *name).find(|name| node.get(name).is_some());
        if let Some(lacking) = hook.or(ONLY_IN_4.into_iter().find(|kind| *kind == node.kind())) {
            return Err(node.error(format!("version 3 has no `{lacking}`")));
        }
        match node.kind() {
            "SequenceWithMemory" => node.set_kind("SequenceStar"),
            "Parallel" => {
                node.rename("success_count", "success_threshold");
                node.rename("failure_count", "failure_threshold");
                // Version 3 has no default for it.
                if node.get("success_threshold").is_none() {
                    node.set("success_threshold", "-1");
                }
            }
            "SubTree" if node.ports().next().is_none() => node.rename("_autoremap", "__shared_blackboard"),
            "SubTree" => {
                node.set_kind("SubTreePlus");
                node.rename("_autoremap", "__autoremap");
            }
            _ => {}
        }
        Ok(())
    })
}

fn for_each_node(
    root: &mut Element,
    change: &mut dyn FnMut(&mut Element) -> Result<(), Error>,
) -> Result<(), Error> {
    let trees = root.children.iter_mut().filter(|child| child.tag == "BehaviorTree");
    let mut stack: Vec<_> = trees.rev().flat_map(|tree| &mut tree.children).collect();
    while let Some(node) = stack.pop() {
        change(node)?;
        stack.extend(node.children.iter_mut().rev());
    }
    Ok(())
}
