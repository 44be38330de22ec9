//! What the answer to one question is made with.

use std::sync::Arc;

use slidewise::{Cancel, Options, Solver};

use crate::question::Question;

/// Whether this build has the feature `tools`. The code that it guards is always compiled, and the
/// linker drops it.
pub const HAS_TOOLS: bool = cfg!(feature = "tools");

/// How a caller stops and follows the work on one question.
#[derive(Clone, Default)]
pub struct Watch {
    /// Once it is cancelled, the answer is what is known so far.
    pub cancel: Cancel,
    /// While an ordinary board is solved, this gets JSON objects with `lower_bound`. For each
    /// shorter solution they have `moves` and `length` too.
    pub progress: Option<Arc<Progress>>,
}

pub type Progress = dyn Fn(&str) + Send + Sync;

/// A question, and the means to answer it.
pub struct Call<'a> {
    pub question: &'a Question,
    pub solver: &'a Solver,
    /// The limits, and whether a proof is wanted.
    pub options: Options,
    pub progress: Option<Arc<Progress>>,
}
