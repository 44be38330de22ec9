//! Beam search: near-optimal solutions on boards up to about 7x7.
