//! What a user can choose about a problem's instances: their family, and parameters.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// The default family, for which lower bounds hold.
pub const RANDOM: &str = "random";

/// A named generator of instances.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Family {
    pub(crate) name: Cow<'static, str>,
    pub(crate) summary: Cow<'static, str>,
    /// Whether it is a group of a package's tests, and so no generator.
    pub(crate) is_group: bool,
}

impl Family {
    /// A family, with a line for `list`.
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            name: Cow::Borrowed(name),
            summary: Cow::Borrowed(summary),
            is_group: false,
        }
    }

    pub(crate) fn owned(name: &str, summary: String, is_group: bool) -> Self {
        Self {
            name: name.to_owned().into(),
            summary: summary.into(),
            is_group,
        }
    }
}

/// Something that `--set` can set.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Parameter {
    pub(crate) name: Cow<'static, str>,
    pub(crate) summary: Cow<'static, str>,
    pub(crate) defines_task: bool,
    #[serde(skip)]
    pub(crate) is_for_files: bool,
}

impl Parameter {
    /// A parameter, with a line for `list` that gives its values and its default.
    /// Each value is a task of its own, for which `budget` finds a budget of its own.
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            name: Cow::Borrowed(name),
            summary: Cow::Borrowed(summary),
            defines_task: true,
            is_for_files: false,
        }
    }

    /// Says that an instance file does not hold the parameter, so that it may be set beside one.
    pub(crate) const fn also_for_files(mut self) -> Self {
        self.is_for_files = true;
        self
    }

    /// Says that the parameter only sets the budget, or picks among inputs as a family does. All
    /// its values then have to share one budget.
    pub(crate) const fn within_one_task(mut self) -> Self {
        self.defines_task = false;
        self
    }
}
