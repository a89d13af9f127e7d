//! What the lab stores, and how it gets to and from the disk.

mod category;
pub mod cell;
pub mod folder;
mod identity;
pub mod journal;
pub mod manifest;
pub mod merge;
pub mod output;
mod repeat;
mod row;
mod run;
pub mod runs_csv;

pub use category::Category;
pub use identity::Identity;
pub use run::Run;
