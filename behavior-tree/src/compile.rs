//! Checks a list of nodes and lays it out for ticking.

use std::cmp::Reverse;

use crate::clock::Timers;
use crate::kind::{Kind, Spec};
use crate::scope::Scope;
use crate::state::{RUNNING_BITS, WORD};
use crate::tree::Slot;
use crate::value::{Bound, Parameters, Range};
use crate::{BuildError, Script, Status, Tree};

/// The deepest a tree nests, subtrees included. It bounds the stack that a tick needs.
pub const MAX_DEPTH: usize = 128;
/// The most nodes in a tree, with subtrees expanded.
pub const MAX_NODES: usize = 65_535;
/// The most children of a utility or weighted-random selector, and the most cases of a switch.
pub const MAX_CHOICES: usize = 256;

/// A node whose children are still to come.
struct Open {
    node: usize,
    missing: usize,
    scope: Scope,
}

pub(crate) fn compile<L>(specs: Vec<Spec<L>>) -> Result<Tree<L>, BuildError> {
    if specs.len() > MAX_NODES {
        return Err(BuildError::TooLarge);
    }
    let mut slots: Vec<Slot<L>> = Vec::with_capacity(specs.len());
    let mut open: Vec<Open> = Vec::new();
    let mut parameters = Parameters::default();
    let mut scripts = Vec::new();
    for (node, mut spec) in specs.into_iter().enumerate() {
        let mut scope = match open.last_mut() {
            Some(parent) => {
                parent.missing -= 1;
                parent.scope.clone()
            }
            None if node == 0 => Scope::default(),
            None => return Err(BuildError::Malformed),
        };
        if open.len() == MAX_DEPTH {
            return Err(BuildError::TooDeep);
        }
        bind(&mut spec, &scope, &mut parameters, &mut scripts).map_err(|cause| BuildError::Node {
            node,
            kind: spec.kind.label(),
            cause,
        })?;
        if let Kind::Subtree(call) = &spec.kind {
            scope = scope.enter(call, node);
        }
        let depth = open.len();
        open.push(Open { node, missing: spec.children, scope });
        slots.push(Slot { spec, depth, end: 0, number: 0, flags: 0 });
        while let Some(closed) = open.pop_if(|last| last.missing == 0) {
            slots[closed.node].end = node + 1;
        }
    }
    if slots.is_empty() || !open.is_empty() {
        return Err(BuildError::Malformed);
    }
    Ok(Tree {
        words: lay_out(&mut slots),
        fingerprint: fingerprint(&slots),
        timers: Timers::of(&slots),
        slots,
        parameters: parameters.list,
        scripts,
    })
}

/// Checks one node, and gives its settings and scripts their meaning in `scope`.
pub(crate) fn bind<L>(
    spec: &mut Spec<L>,
    scope: &Scope,
    parameters: &mut Parameters,
    scripts: &mut Vec<Script>,
) -> Result<(), String> {
    let children = spec.children;
    check_children(spec.kind.arity(), children)?;
    match &spec.kind {
        Kind::Utility(values) | Kind::Random(values) if values.len() != children => {
            return Err(format!("has {} values for {children} children", values.len()));
        }
        Kind::Switch { cases, .. } if cases.len() > MAX_CHOICES => {
            return Err(format!("has more than {MAX_CHOICES} cases"));
        }
        Kind::Precondition { otherwise: Status::Error, .. } => {
            return Err("cannot give Error when its condition is false".into());
        }
        _ => {}
    }
    let is_timer = spec.kind.period().is_some();
    for (value, range) in spec.kind.values(children) {
        value.bind(is_timer, scope, parameters);
        let refused = match &value.bound {
            Bound::Number(number) if !range.admits(*number) => number.to_string(),
            Bound::Text(text) if range != Range::Anything => text.clone(),
            _ => continue,
        };
        return Err(format!("`{refused}` is not {}", range.describe()));
    }
    spec.hooks.sort_by_key(|(hook, _)| *hook);
    let hooked = spec.hooks.iter_mut().map(|(_, script)| script);
    for script in hooked.chain(spec.kind.script()) {
        script.bind(scope, scripts);
    }
    Ok(())
}

pub(crate) fn check_children(arity: std::ops::RangeInclusive<usize>, children: usize) -> Result<(), String> {
    if arity.contains(&children) {
        return Ok(());
    }
    let wanted = match arity.into_inner() {
        (0, 0) => "no children".to_owned(),
        (1, 1) => "one child".to_owned(),
        (1, MAX_NODES) if children == 0 => "at least one child".to_owned(),
        (least, most) if least == most => format!("{least} children"),
        (least, most) => format!("{least} to {most} children"),
    };
    Err(format!("takes {wanted}, but has {children}"))
}

/// Gives each node its place in the state, and returns the state's length in words.
fn lay_out<L>(slots: &mut [Slot<L>]) -> usize {
    let mut bits = RUNNING_BITS + slots.len();
    let mut numbers = Vec::new();
    for slot in slots {
        let (width, flags) = slot.spec.kind.memory(slot.spec.children);
        slot.flags = bits;
        bits += flags;
        if width > 0 {
            numbers.push((Reverse(width), &mut slot.number));
        }
    }
    let words = (bits + numbers.iter().map(|(width, _)| width.0).sum::<usize>()).div_ceil(WORD);
    // Filling from the end, widest first, aligns every number without padding.
    numbers.sort_by_key(|(width, _)| *width);
    let mut at = words * WORD;
    for (width, place) in numbers {
        at -= width.0;
        *place = at;
    }
    words
}

/// FNV-1a over the tree's shape. Settings and leaves are left out, so a state survives tuning.
fn fingerprint<L>(slots: &[Slot<L>]) -> u32 {
    slots
        .iter()
        .flat_map(|slot| slot.spec.kind.label().bytes().chain((slot.end as u16).to_le_bytes()))
        .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
