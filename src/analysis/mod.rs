//! What the rows say, as figures and typed facts. Words and pictures are left to `report`.

pub mod board;
pub mod budget;
pub mod compare;
pub mod curve;
pub mod filing;
pub mod growth;
pub mod lead;
pub mod measure;
pub mod section;
pub mod standing;
pub mod stats;
pub mod summary;
pub mod task;
pub mod test_set;
pub mod variation;
