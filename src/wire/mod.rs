//! The text protocols: both ends of a conversation, its count and its record, for any problem.

pub mod conversation;
pub mod count_rule;
pub mod counter;
pub mod ending;
pub mod helper;
pub mod hosts;
pub mod interactor;
mod lines;
pub mod relay;
pub mod replay;
pub mod solve;
mod tap;
pub mod traffic;
pub mod transcript;
