//! The model on a table of plain data.

mod monkey;
mod scenarios;
mod table;
mod world;
