//! Port remapping: what a name inside a subtree stands for at the root.

use std::sync::Arc;

/// The key in a port value of the form `{key}`.
pub(crate) fn key_of(value: &str) -> Option<&str> {
    let key = value.trim().strip_prefix('{')?.strip_suffix('}')?;
    (!key.is_empty()).then_some(key)
}

/// One use of a subtree.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Call {
    pub id: String,
    /// Inner key, and the literal or `{key}` that it stands for outside.
    pub ports: Vec<(String, String)>,
    /// Whether other keys are shared with the caller.
    pub autoremap: bool,
}

/// The chain of subtree calls around a node. The default is the root.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scope(Option<Arc<Frame>>);

#[derive(Debug, PartialEq)]
struct Frame {
    outer: Scope,
    call: Call,
    private_prefix: String,
}

impl Scope {
    /// The scope inside the call at position `node`, which keeps its private keys apart.
    pub fn enter(&self, call: &Call, node: usize) -> Self {
        Self(Some(Arc::new(Frame {
            outer: self.clone(),
            call: call.clone(),
            private_prefix: format!("{}#{node}/", call.id),
        })))
    }

    /// A port value as the root sees it.
    pub fn resolve(&self, value: &str) -> String {
        key_of(value).map_or_else(|| value.to_owned(), |key| self.resolve_key(key))
    }

    pub fn resolve_key(&self, key: &str) -> String {
        let global = key.strip_prefix('@');
        let (Some(frame), None) = (&self.0, global) else {
            return format!("{{{}}}", global.unwrap_or(key));
        };
        match frame.call.ports.iter().find(|(inner, _)| inner == key) {
            Some((_, value)) => frame.outer.resolve(value),
            None if frame.call.autoremap && !key.starts_with('_') => frame.outer.resolve_key(key),
            None => format!("{{{}{key}}}", frame.private_prefix),
        }
    }

    /// The inverse of [`resolve`](Self::resolve): how to write here what the root calls `value`.
    #[cfg(feature = "xml")]
    pub fn localise(&self, value: &str) -> String {
        let Some(key) = key_of(value) else {
            return value.to_owned();
        };
        let frames = std::iter::successors(self.0.as_deref(), |frame| frame.outer.0.as_deref());
        let aliases = frames.flat_map(|frame| {
            let remapped = frame.call.ports.iter().map(|(inner, _)| inner.as_str());
            remapped.chain(key.strip_prefix(&frame.private_prefix))
        });
        let mut candidates = std::iter::once(key).chain(aliases);
        match candidates.find(|local| key_of(&self.resolve_key(local)) == Some(key)) {
            Some(local) => format!("{{{local}}}"),
            None => format!("{{@{key}}}"),
        }
    }
}
