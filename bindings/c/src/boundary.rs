//! What crosses to and from C: statuses, pointers, text and arrays.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ca2rve_simulation::SimulationError;

/// How a call went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Ca2rveStatus {
    /// It did what was asked.
    Ok = 0,
    /// A pointer was null.
    NullPointer = 1,
    /// A handle was 0, freed, or of the other kind.
    BadHandle = 2,
    /// The handle is in use, by another thread or by the call that is calling back.
    Busy = 3,
    /// A value, a text or a file was refused.
    BadInput = 4,
    /// The agent has left, or never was.
    UnknownAgent = 5,
    /// The place is taken. It may be free later.
    NoRoom = 6,
    /// A fault in the library. The handle can only be freed.
    Panic = 7,
}

pub(crate) struct Failure(pub Ca2rveStatus, pub String);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub(crate) fn input(cause: impl ToString) -> Self {
        Self(Ca2rveStatus::BadInput, cause.to_string())
    }

    pub(crate) fn null(name: &str) -> Self {
        Self(Ca2rveStatus::NullPointer, format!("`{name}` is null"))
    }
}

impl From<SimulationError> for Failure {
    fn from(error: SimulationError) -> Self {
        let status = match error {
            SimulationError::UnknownAgent(_) => Ca2rveStatus::UnknownAgent,
            SimulationError::NoRoom { .. } => Ca2rveStatus::NoRoom,
            _ => Ca2rveStatus::BadInput,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
    static LENT: RefCell<Vec<u8>> = RefCell::default();
}

/// Why the last call that failed on this thread did. It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs the body of a call, and lets no panic out.
pub(crate) fn call(body: impl FnOnce() -> Result) -> Ca2rveStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Failure(Ca2rveStatus::Panic, format!("a fault in ca2rve: {}", cause.unwrap_or("unknown"))))
    });
    let Err(Failure(status, message)) = outcome else { return Ca2rveStatus::Ok };
    // A thread that is ending has no place for the message.
    MESSAGE.try_with(|it| it.replace(CString::new(message.replace('\0', " ")).unwrap_or_default())).ok();
    status
}

/// A place for a result, which is checked before anything changes.
pub(crate) unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut MaybeUninit<T>> {
    unsafe { pointer.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(|| Failure::null(name))
}

pub(crate) unsafe fn input<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    unsafe { pointer.as_ref() }.ok_or_else(|| Failure::null(name))
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    if pointer.is_null() {
        return Err(Failure::null(name));
    }
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| Failure::input(format!("`{name}` is not UTF-8")))
}

pub(crate) unsafe fn array<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(Failure::null(name)),
        _ if count > isize::MAX as usize / size_of::<T>() => {
            Err(Failure::input(format!("`{name}` is too long")))
        }
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}

/// Writes as many of `items` as fit, and counts all.
pub(crate) unsafe fn fill<T>(
    items: impl Iterator<Item = T>,
    (array, capacity): (*mut T, usize),
    count: *mut usize,
) -> Result {
    let count = unsafe { output(count, "count") }?;
    if array.is_null() && capacity > 0 {
        return Err(Failure::null("the array"));
    }
    let mut total = 0;
    for item in items {
        if total < capacity {
            unsafe { array.add(total).write(item) };
        }
        total += 1;
    }
    count.write(total);
    Ok(())
}

fn lend(bytes: Vec<u8>) -> *const u8 {
    LENT.with_borrow_mut(|lent| {
        *lent = bytes;
        lent.as_ptr()
    })
}

pub(crate) unsafe fn give_bytes(given: Vec<u8>, bytes: *mut *const u8, length: *mut usize) -> Result {
    let (bytes, length) = unsafe { (output(bytes, "bytes")?, output(length, "length")?) };
    length.write(given.len());
    bytes.write(lend(given));
    Ok(())
}

pub(crate) unsafe fn give_json(value: &impl serde::Serialize, json: *mut *const c_char) -> Result {
    let json = unsafe { output(json, "json") }?;
    let mut text = serde_json::to_vec(value).map_err(Failure::input)?;
    text.push(0);
    json.write(lend(text).cast());
    Ok(())
}
