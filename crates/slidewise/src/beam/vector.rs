//! Runs plain Rust that is compiled once for each kind of vector unit.

/// A kind of vector unit that this processor has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vectors(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    /// All that this processor has, from the narrowest.
    pub fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            Some(Kind::Portable),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Kind::Avx2),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512bw").then_some(Kind::Avx512),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    pub fn widest() -> Self {
        Self::available().last().unwrap_or(Self(Kind::Portable))
    }

    /// Runs `work`. Only what is inlined into it gains, so mark it all `#[inline(always)]`.
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            Kind::Portable => work(),
            // SAFETY: only `available` makes this kind, having detected the feature.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { with_avx512(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}
