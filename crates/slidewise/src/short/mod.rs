//! Searches that find short solutions on any board, without a proof.
