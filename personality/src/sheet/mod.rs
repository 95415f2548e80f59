//! Keys and answers from CSV files, as people and spreadsheets save them.

mod answers;
mod cell;
mod columns;
mod key;
mod rows;
mod table;
mod text;

pub use table::Record;
