//! Stands in for the modules that need Linux. There is then no sandbox, nothing is seen of a
//! process until it ends, and the system chooses its core.

pub mod affinity {
    pub fn pin_to_one_core() -> Option<()> {
        None
    }

    pub fn schedule_as_batch() -> Option<()> {
        None
    }

    pub fn follow(_thread: i32) {}
}

pub mod landlock {
    use crate::process::sandbox::{Grants, Support};

    pub fn sandbox_support() -> Support {
        Support::Unavailable
    }

    pub fn confine(_: &Grants) -> std::io::Result<()> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}

pub mod tree {
    use super::super::activity::Activity;

    pub fn is_visible() -> bool {
        false
    }

    pub fn own_thread() -> i32 {
        0
    }

    pub fn thread_activity(_thread: i32) -> Activity {
        Activity::Unknown
    }

    pub fn process_activity(_process: i32) -> Activity {
        Activity::Unknown
    }

    pub struct Tree;

    impl Tree {
        pub fn below(_root: i32) -> Self {
            Self
        }

        pub fn ids(&self) -> Vec<i32> {
            Vec::new()
        }

        pub fn activity(&self) -> Activity {
            Activity::Unknown
        }

        pub fn cpu_seconds(&self) -> f64 {
            0.0
        }

        pub fn resident_bytes(&self) -> Vec<u64> {
            Vec::new()
        }

        pub fn distinct_bytes(&self) -> u64 {
            0
        }
    }
}
