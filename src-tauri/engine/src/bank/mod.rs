//! Question banks: the model, its checks, users' corrections and the readers.

pub mod check;
pub mod correction;
pub mod cues;
pub mod import;
mod model;
mod position;
mod similar;

pub use model::*;
