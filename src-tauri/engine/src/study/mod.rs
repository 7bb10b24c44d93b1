//! What happens between exams: choosing practice, review, readiness, the plan, the guide and the changes.

pub mod changes;
pub mod diagram;
pub mod filter;
pub mod guide;
pub mod plan;
pub mod readiness;
pub mod review;
pub mod weakness;
