//! What an interactor's figure means for one test, and when its format calls it an error.

use crate::model::scoring::TOLERANCE;
use crate::model::{Fault, Reason};
use crate::wire::hosts::TestScore;
use crate::wire::interactor::Interaction;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TestScoring {
    /// The figure is the score, if there is one.
    #[default]
    AsGiven,
    /// The test has no score, whatever the interactor says.
    Ignored,
    /// The figure is a percentage of these points.
    Percent(f64),
    /// The interactor must give no figure.
    Forbidden,
    /// It may give a share of these points, or up to that many.
    Bounded(f64),
    /// It must give points for an accepted run.
    Unbounded,
    /// The same in the legacy format, which lets them be negative.
    Signed,
}

impl TestScoring {
    /// The fault is the interactor's own.
    pub fn score_of(self, run: &Interaction) -> Result<Option<f64>, Fault> {
        let error =
            |what: &str| Err(Reason::INTERACTOR_FAILED.because(format!("the interactor {what}")));
        let is_checked = !matches!(self, Self::AsGiven | Self::Ignored | Self::Percent(_));
        if let Some(fault) = &run.fault {
            return match is_checked && run.has_score_file && fault.reason == Reason::WRONG_ANSWER {
                true => error("wrote a score, but rejected the run"),
                false => Ok(None),
            };
        }
        match (self, run.score) {
            (Self::Unbounded, Some(TestScore::Points(points @ ..0.0))) => {
                error(&format!("gave the negative score {points}"))
            }
            (Self::Unbounded | Self::Signed, Some(TestScore::Points(points))) => Ok(Some(points)),
            (Self::Unbounded | Self::Signed, _) => {
                error("wrote no score.txt, which the package asks of it")
            }
            (Self::Ignored, _) | (_, None) => Ok(None),
            (Self::Forbidden, _) => {
                error("wrote a score, which the package does not allow for this test")
            }
            (Self::Bounded(most), Some(TestScore::Multiplier(share))) => Ok(Some(share * most)),
            (Self::Bounded(most), Some(TestScore::Points(points)))
                if !(0.0..=most + TOLERANCE).contains(&points) =>
            {
                error(&format!(
                    "gave the score {points}, which must be from 0 to {most}"
                ))
            }
            (Self::Percent(most), Some(TestScore::Points(percent))) => {
                Ok(Some(percent * most / 100.0))
            }
            (_, Some(TestScore::Points(figure) | TestScore::Multiplier(figure))) => {
                Ok(Some(figure))
            }
        }
    }
}
