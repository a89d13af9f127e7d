//! The charts. Each is described by its figures, laid out as a [`Scene`], and then written in each format.

mod acceptance;
mod axis;
mod bars;
mod budget;
mod legend;
mod lines;
mod look;
mod pen;
mod pgfplots;
mod png;
mod scene;
mod series;
mod sizes;
mod svg;
mod variation;

pub use acceptance::of_advice;
use bars::Panel;
pub use budget::{of_boards, of_tests};
pub use look::dark_style;
pub use scene::Form;
use scene::Scene;
use series::LineChart;
pub use series::MAX_MARKERS;
pub use sizes::against_n;
pub use variation::of_variation;

use crate::model::{RANDOM, Setting};

pub struct Chart {
    /// The file name, without its extension.
    pub name: String,
    pub title: String,
    explanation: String,
    content: Content,
}

enum Content {
    Lines(Box<LineChart>),
    Bars(Vec<Panel>),
}

impl Chart {
    /// The title and what explains the picture, which holds no sentence itself.
    pub fn caption(&self) -> String {
        format!("{}. {}", self.title, self.explanation)
    }

    pub fn lay_out(&self, form: Form) -> Scene {
        let mut scene = Scene::new(&self.title, form);
        match &self.content {
            Content::Lines(chart) => chart.draw(&mut scene),
            Content::Bars(panels) => panels.iter().for_each(|panel| panel.draw(&mut scene)),
        }
        scene
    }
}

/// What a file's name says about a case.
fn case_words(family: &str, setting: &Setting) -> String {
    format!("{} {setting}", if family == RANDOM { "" } else { family })
}
