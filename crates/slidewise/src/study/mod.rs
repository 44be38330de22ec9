//! Textbook algorithms side by side, and the census of a size.
