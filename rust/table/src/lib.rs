//! Gestures, motion, layouts and drop geometry for card tables.
