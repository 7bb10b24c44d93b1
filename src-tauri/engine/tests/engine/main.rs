//! Stories told through the engine's API, on a real database, with the clock in the test's hands.

mod clock;
mod content;
mod data;
mod drawing;
mod grading;
mod importing;
mod readers;
mod revisions;
mod study;
mod support;
