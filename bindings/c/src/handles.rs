//! Handles are numbers that are never used again, so a stale one is refused and not followed.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

use crate::boundary::{Ca2rveStatus, Failure, Result, call};

/// All tables count on from here, so a handle of one is never in another.
static NEXT: AtomicU64 = AtomicU64::new(1);

pub(crate) struct Handles<T> {
    kind: &'static str,
    table: Mutex<BTreeMap<u64, Arc<Mutex<T>>>>,
}

impl<T> Handles<T> {
    pub(crate) const fn new(kind: &'static str) -> Self {
        Self { kind, table: Mutex::new(BTreeMap::new()) }
    }

    pub(crate) fn add(&self, value: T) -> u64 {
        let handle = NEXT.fetch_add(1, Ordering::Relaxed);
        self.table().insert(handle, Arc::new(Mutex::new(value)));
        handle
    }

    /// A call that is under way keeps the value until it returns.
    pub(crate) fn free(&self, handle: u64) -> Ca2rveStatus {
        call(|| {
            let removed = self.table().remove(&handle);
            removed.map(drop).ok_or_else(|| self.unknown(handle))
        })
    }

    pub(crate) fn call(&self, handle: u64, body: impl FnOnce(&mut T) -> Result) -> Ca2rveStatus {
        call(|| {
            let value = self.table().get(&handle).cloned().ok_or_else(|| self.unknown(handle))?;
            let mut value = value.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => {
                    Failure(Ca2rveStatus::Busy, format!("the {} is in use", self.kind))
                }
                TryLockError::Poisoned(_) => {
                    Failure(Ca2rveStatus::Panic, format!("an earlier fault has spoilt the {}", self.kind))
                }
            })?;
            body(&mut value)
        })
    }

    fn table(&self) -> MutexGuard<'_, BTreeMap<u64, Arc<Mutex<T>>>> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn unknown(&self, handle: u64) -> Failure {
        Failure(Ca2rveStatus::BadHandle, format!("no {} has the handle {handle}", self.kind))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_spoils_only_its_own_handle() {
        let handles = Handles::new("number");
        let (spoilt, other) = (handles.add(1), handles.add(2));
        assert_eq!(handles.call(spoilt, |_| panic!("out of {}", "order")), Ca2rveStatus::Panic);
        let message = unsafe { std::ffi::CStr::from_ptr(crate::ca2rve_error()) };
        assert_eq!(message, c"a fault in ca2rve: out of order");
        assert_eq!(handles.call(spoilt, |_| Ok(())), Ca2rveStatus::Panic);
        assert_eq!(handles.call(other, |_| Ok(())), Ca2rveStatus::Ok);
        assert_eq!(handles.free(spoilt), Ca2rveStatus::Ok);
    }
}
