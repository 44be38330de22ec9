//! Five C functions around the one function of `slidewise-ask`. Their comments go into the header.

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::json;
use slidewise::{Cancel, Resources};
use slidewise_ask::{Session, Watch};

/// A solver. It keeps the tables that it builds for later questions. Threads can share one.
pub struct Slidewise {
    session: Session,
    /// The token of the calls that are running. To cancel them is to replace it.
    running: Mutex<Cancel>,
}

impl Slidewise {
    fn running(&self) -> MutexGuard<'_, Cancel> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A new solver, or null if it cannot be made. It reads and writes no file unless a question names a
/// `cache` folder. Free it with `slidewise_free`.
#[unsafe(no_mangle)]
pub extern "C" fn slidewise_new() -> *mut Slidewise {
    let new = || {
        let session = Session::new(Resources::new().cache(None));
        Box::into_raw(Box::new(Slidewise { session, running: Mutex::default() }))
    };
    catch_unwind(new).unwrap_or(std::ptr::null_mut())
}

/// The answer to a question. Both are JSON objects in UTF-8. The answer is never null: any failure,
/// such as a null argument, is an object with `error`. Free it with `slidewise_free_answer`.
///
/// # Safety
///
/// `solver` is null or a solver that is not yet freed. `question` is null or ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidewise_ask(
    solver: *const Slidewise,
    question: *const c_char,
) -> *mut c_char {
    // SAFETY: the caller promises that each pointer is null or valid.
    let (solver, question) =
        unsafe { (solver.as_ref(), (!question.is_null()).then(|| CStr::from_ptr(question))) };
    let answer = without_panic(|| match (solver, question.map(CStr::to_str)) {
        (None, _) => error("invalid", "the solver is null"),
        (_, None) => error("invalid", "the question is null"),
        (_, Some(Err(cause))) => error("invalid", &format!("the question is not UTF-8: {cause}")),
        (Some(solver), Some(Ok(question))) => {
            let cancel = solver.running().clone();
            solver.session.ask(question, &Watch { cancel, progress: None })
        }
    });
    // JSON writes a zero byte as an escape.
    CString::new(answer).unwrap_or_default().into_raw()
}

/// Makes the calls that are running on a solver answer soon, with what they know so far. It returns at
/// once, and has no effect on calls that start later.
///
/// # Safety
///
/// `solver` is null or a solver that is not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidewise_cancel(solver: *const Slidewise) {
    // SAFETY: the caller promises that the pointer is null or valid.
    if let Some(solver) = unsafe { solver.as_ref() } {
        std::mem::take(&mut *solver.running()).cancel();
    }
}

/// Frees an answer.
///
/// # Safety
///
/// `answer` is null, or an answer of `slidewise_ask` that is unchanged and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidewise_free_answer(answer: *mut c_char) {
    if !answer.is_null() {
        // SAFETY: the caller promises that `CString::into_raw` made the pointer.
        drop(unsafe { CString::from_raw(answer) });
    }
}

/// Frees a solver and its tables. Its answers stay valid.
///
/// # Safety
///
/// `solver` is null, or a solver that is not yet freed and on which no call is running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidewise_free(solver: *mut Slidewise) {
    if !solver.is_null() {
        // SAFETY: the caller promises that `Box::into_raw` made the pointer, and that nobody uses it.
        drop(unsafe { Box::from_raw(solver) });
    }
}

/// A panic that reached C would end the caller's process.
fn without_panic(answer: impl FnOnce() -> String) -> String {
    catch_unwind(AssertUnwindSafe(answer)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no details");
        error("internal", &format!("internal error in slidewise; please report it: {text}"))
    })
}

fn error(code: &str, message: &str) -> String {
    json!({ "error": message, "code": code }).to_string()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_an_error() {
        let answer = super::without_panic(|| panic!("a \"quoted\" cause"));
        let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
        assert_eq!(answer["code"], "internal");
        assert!(answer["error"].as_str().unwrap().ends_with("a \"quoted\" cause"));
    }

    #[test]
    fn the_header_is_up_to_date() {
        let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
        let header = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs");
        let has_changed = header.generate().unwrap().write_to_file("include/slidewise.h");
        assert!(!has_changed, "include/slidewise.h was out of date, and has been written anew");
    }
}
