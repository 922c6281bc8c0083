//! The rules of Mirror Siege.
