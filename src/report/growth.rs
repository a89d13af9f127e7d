//! The fits of a curve, in words.

use std::collections::BTreeMap;

use super::format::{self, fixed};
use super::table::{Columns, Table};
use super::wording;
use crate::analysis::curve::Curve;
use crate::analysis::growth::{Crossing, Growth, Model, NoFit};
use crate::analysis::section::Section;
use crate::model::text::{grouped, listed_briefly};

/// A table if anything could be fitted, and sentences on a fixed constant and on what could not.
pub fn of_curve(section: &Section<'_>, curve: &Curve<'_>) -> (Option<Table>, Vec<String>) {
    let min_a = section.leading_constant(curve);
    let (mut fits, mut no_fits) = (Vec::new(), BTreeMap::<NoFit, Vec<String>>::new());
    let solutions = curve.solutions.iter();
    for sizes in solutions.filter(|sizes| sizes.iter().any(|own| own.tried > 0)) {
        let name = wording::solution_name(section, sizes[0].solution());
        match Growth::fit(sizes, min_a) {
            Ok(growth) => fits.push((name, growth)),
            Err(why) => no_fits.entry(why).or_default().push(name),
        }
    }

    let mut sentences = Vec::new();
    if let Some((_, fit)) = fits.iter().find(|(_, fit)| fit.formula.is_a_fixed) {
        sentences.push(why_fixed(fit.formula.a.value, min_a.is_some()));
    }
    for (why, names) in no_fits {
        let whom = match names.len() == curve.solutions.len() {
            true => String::new(),
            false => format!(" for {}", listed_briefly(&names)),
        };
        sentences.push(format!("There is no fit{whom}: {}.", reason(why)));
    }
    ((!fits.is_empty()).then(|| table(&fits)), sentences)
}

fn why_fixed(a: f64, is_a_limit: bool) -> String {
    let bound = match a {
        _ if is_a_limit => format!("grows like {a}·n·lg n in the end"),
        1.0 => "is lg n!".into(),
        _ => format!(
            "is lg ({a}·n)!, that of sorting {} of the items",
            format::percent(a)
        ),
    };
    format!(
        "The lower bound {bound}, so a is at least {a}. Where a free fit comes near that or below, a is fixed and only b is fitted."
    )
}

fn reason(why: NoFit) -> &'static str {
    match why {
        NoFit::TooFewSizes => "it takes three sizes from 10 up",
        NoFit::TooFewWholeSizes => {
            "fewer than three sizes from 10 up have a right answer on every run"
        }
        NoFit::SizesTooSmall => "it takes a size of 100 or more with a right answer on every run",
        NoFit::SizesTooClose => "the largest size is less than four times the smallest",
        NoFit::LeadingConstantMayBeZero => "the leading constant cannot be told from zero",
        NoFit::BelowBound => "it would grow more slowly than the lower bound",
        NoFit::MissesAMean => "the nearest model misses a mean by more than 10%",
    }
}

fn table(fits: &[(String, Growth)]) -> Table {
    let mut columns = Columns::new("solution", fits, |(name, _)| name);
    columns.words("model", |(_, fit)| formula(fit.formula.model).to_owned());
    columns.figures("a", |(_, fit)| match fit.formula.is_a_fixed {
        true => format!("{} (fixed)", fit.formula.a.value),
        false => format::estimate(fit.formula.a, 4),
    });
    columns.figures("b", |(_, fit)| Some(format::estimate(fit.formula.b?, 4)));
    columns.figures("fitted on n", |(_, fit)| {
        let [least, most] = [fit.sizes.0, fit.sizes.1].map(grouped);
        match fit.outlier {
            Some(n) => format!("{least} to {most}, without {}", grouped(n)),
            None => format!("{least} to {most}"),
        }
    });
    columns.figures("crosses the budget at n", |(_, fit)| {
        fit.crossing.map(crossing)
    });
    columns.table
}

fn formula(model: Model) -> &'static str {
    match model {
        Model::Logarithmic => "a·lg n + b",
        Model::Linear => "a·n",
        Model::NLogN => "a·n·lg n + b·n",
        Model::Quadratic => "a·n² + b·n",
    }
}

/// Rounded to what an extrapolation can bear.
fn crossing(crossing: Crossing) -> String {
    match crossing {
        Crossing::Never => "never".into(),
        Crossing::Always => "over at every size".into(),
        Crossing::At(n @ ..1e7) => {
            let step = 10_f64.powf(n.log10().floor() - 1.0).max(1.0);
            fixed((n / step).round() * step, 0)
        }
        Crossing::At(n) => format!("{n:.0e}"),
    }
}
