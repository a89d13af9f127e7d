//! How does it grow? Fits one of four models to a solution's means, as docs/statistics.md describes.

use super::stats::{Estimate, Regression, Sample};
use super::summary::Summary;
use crate::model::RANDOM;
use crate::model::math::{bisect, lg_factorial};

/// Below this size, terms that no model has still weigh. Smaller ones are used only if they must be.
const MIN_N: usize = 100;
/// Below this size, every count looks quadratic.
const MIN_USABLE_N: usize = 10;
const MIN_SIZES: usize = 3;
/// Over a narrower range of sizes, the models cannot be told apart.
const MIN_SPAN: f64 = 4.0;
/// Counts that grow as a higher power of n than this are quadratic.
const MIN_QUADRATIC_POWER: f64 = 1.6;
/// Counts that grow as a lower power of n than this are logarithmic.
const MAX_LOGARITHMIC_POWER: f64 = 0.45;
/// Counts per element that rise by less than this share over the whole range are linear.
const MAX_LINEAR_RISE: f64 = 0.05;
/// A sort's ripple between powers of two tilts a free fit of its leading constant by up to this share.
const MAX_TILT: f64 = 0.01;
/// A model that misses a mean by more than this share, beyond its interval, does not fit.
const MAX_MISS: f64 = 0.1;
/// Noisy counts with no trend per element are linear, if the margin of a is at most this share of it.
const MAX_NOISY_MARGIN: f64 = 1.0 / 3.0;
/// Budgets that stray from a line by more than this share are not extended as one.
const MAX_BUDGET_BEND: f64 = 0.05;
const MAX_CROSSING_N: f64 = 1e100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Model {
    /// a·lg n + b
    Logarithmic,
    /// a·n
    Linear,
    /// a·n·lg n + b·n
    NLogN,
    /// a·n² + b·n
    Quadratic,
}

/// Why there is no fit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NoFit {
    TooFewSizes,
    /// There would be enough sizes, but for those without a mean of all runs.
    TooFewWholeSizes,
    SizesTooSmall,
    SizesTooClose,
    LeadingConstantMayBeZero,
    /// The fit grows more slowly than the lower bound, which the means are above.
    BelowBound,
    MissesAMean,
}

/// Where the fit passes the budget.
#[derive(Clone, Copy)]
pub enum Crossing {
    Never,
    At(f64),
    /// No size that was run is within the budget.
    Always,
}

#[derive(Clone, Copy)]
pub struct FittedModel {
    pub model: Model,
    pub a: Estimate,
    pub b: Option<Estimate>,
    /// Whether `a` is that of the lower bound, and was not fitted.
    pub is_a_fixed: bool,
}

pub struct Growth {
    pub formula: FittedModel,
    /// The smallest and the largest size of the fit.
    pub sizes: (usize, usize),
    /// A size that was left out, since it alone lies off the line.
    pub outlier: Option<usize>,
    /// `None` without a budget that can be extended.
    pub crossing: Option<Crossing>,
}

#[derive(Clone, Copy)]
struct Point {
    n: f64,
    mean: f64,
    margin: f64,
    budget: Option<f64>,
    /// Only where it holds, which is on random input.
    bound: Option<f64>,
}

impl Growth {
    /// `summaries` are one solution's on one curve, by rising size. `min_a` is the least leading
    /// constant that theory allows; without one, a bound like lg n! gives it.
    pub fn fit(summaries: &[&Summary<'_>], min_a: Option<f64>) -> Result<Self, NoFit> {
        let usable = usable_points(summaries)?;
        let points = points_to_fit(&usable)?;
        let of_all = |formula| Self::new(formula, points, &usable);
        FittedModel::fit(points, min_a).map(of_all).or_else(|why| {
            let without_outlier = match why {
                NoFit::MissesAMean => Self::without_outlier(points, &usable, min_a),
                _ => None,
            };
            without_outlier
                .or_else(|| FittedModel::of_noisy_line(points).map(of_all))
                .ok_or(why)
        })
    }

    fn new(formula: FittedModel, fitted: &[Point], usable: &[Point]) -> Self {
        Self {
            formula,
            sizes: (fitted[0].n as usize, last(fitted).n as usize),
            outlier: None,
            crossing: crossing(formula, fitted, usable),
        }
    }

    /// Tries the size that the fit misses most, and then each end, which pulls a fit towards itself.
    fn without_outlier(points: &[Point], usable: &[Point], min_a: Option<f64>) -> Option<Self> {
        let free = FittedModel::with_free_constants(points);
        let miss = |&place: &usize| (free.at(points[place].n) / points[place].mean - 1.0).abs();
        let furthest = (0..points.len()).max_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        let largest = points.len() - 1;
        [furthest, 0, largest].into_iter().find_map(|place| {
            let mut rest = points.to_vec();
            let outlier = rest.remove(place);
            if rest.len() < MIN_SIZES || last(&rest).n / rest[0].n < MIN_SPAN {
                return None;
            }
            let growth = Self::new(FittedModel::fit(&rest, min_a).ok()?, &rest, usable);
            Some(Self {
                outlier: Some(outlier.n as usize),
                // A model that fails at the largest size predicts nothing beyond it.
                crossing: growth.crossing.filter(|_| place != largest),
                ..growth
            })
        })
    }
}

fn usable_points(summaries: &[&Summary<'_>]) -> Result<Vec<Point>, NoFit> {
    let large = summaries.iter().filter(|own| own.n() >= MIN_USABLE_N);
    if large.clone().count() < MIN_SIZES {
        return Err(NoFit::TooFewSizes);
    }
    let points = large.filter_map(|summary| {
        Some(Point {
            n: summary.n() as f64,
            mean: summary.whole_mean()?,
            margin: summary.queries?.margin.unwrap_or(0.0),
            budget: summary.budget,
            bound: summary
                .lower_bound
                .filter(|_| summary.id().family == RANDOM),
        })
    });
    let points: Vec<Point> = points.collect();
    if points.len() < MIN_SIZES {
        return Err(NoFit::TooFewWholeSizes);
    }
    Ok(points)
}

/// The sizes from [`MIN_N`] up, and as many smaller ones as it takes to have three and the span.
fn points_to_fit(usable: &[Point]) -> Result<&[Point], NoFit> {
    let max_n = last(usable).n;
    if max_n < MIN_N as f64 {
        return Err(NoFit::SizesTooSmall);
    }
    let small = usable.partition_point(|point| point.n < MIN_N as f64);
    let spans = |point: &Point| max_n / point.n >= MIN_SPAN;
    let last_that_spans = usable.iter().rposition(spans).ok_or(NoFit::SizesTooClose)?;
    Ok(&usable[small.min(usable.len() - MIN_SIZES).min(last_that_spans)..])
}

fn last(points: &[Point]) -> Point {
    points[points.len() - 1]
}

fn line_through(points: &[Point], coordinates: impl Fn(&Point) -> (f64, f64)) -> Regression {
    Regression::fit(&points.iter().map(coordinates).collect::<Vec<_>>())
}

fn mean_over(points: &[Point], figure: impl Fn(&Point) -> f64) -> Estimate {
    let sample = Sample::of(points.iter().map(figure));
    sample.expect("there are three sizes").estimate()
}

impl FittedModel {
    fn fit(points: &[Point], min_a: Option<f64>) -> Result<Self, NoFit> {
        let free = Self::with_free_constants(points);
        if free.model == Model::NLogN
            && let Some(min_a) = min_a.or_else(|| leading_constant_of_bound(points))
            && free.a.value <= min_a * (1.0 + MAX_TILT)
        {
            let fixed = Self::with_fixed_a(points, min_a);
            if fixed.fits(points) {
                return Ok(fixed);
            } else if free.a.interval().is_some_and(|[_, high]| high < min_a) {
                return Err(NoFit::BelowBound);
            }
        }
        if !free.fits(points) {
            Err(NoFit::MissesAMean)
        } else if free.a.value <= 0.0 || !free.a.differs_from_zero() {
            Err(NoFit::LeadingConstantMayBeZero)
        } else {
            Ok(free)
        }
    }

    fn free(model: Model, a: Estimate, b: Option<Estimate>) -> Self {
        Self {
            model,
            a,
            b,
            is_a_fixed: false,
        }
    }

    /// Each model is divided by the power of n that gives every size a like weight.
    fn with_free_constants(points: &[Point]) -> Self {
        let span = last(points).n / points[0].n;
        let power = (last(points).mean.max(1.0) / points[0].mean.max(1.0)).log(span);
        if power > MIN_QUADRATIC_POWER {
            let line = line_through(points, |at| (1.0 / at.n, at.mean / (at.n * at.n)));
            return Self::free(Model::Quadratic, line.intercept, Some(line.slope));
        } else if power < MAX_LOGARITHMIC_POWER {
            let line = line_through(points, |at| (at.n.log2(), at.mean));
            return Self::free(Model::Logarithmic, line.slope, Some(line.intercept));
        }
        let per_element = mean_over(points, |at| at.mean / at.n);
        let line = line_through(points, |at| (at.n.log2(), at.mean / at.n));
        if line.slope.value * span.log2() < MAX_LINEAR_RISE * per_element.value {
            Self::free(Model::Linear, per_element, None)
        } else {
            Self::free(Model::NLogN, line.slope, Some(line.intercept))
        }
    }

    /// a·n, for counts that scatter too much for any model, like those of a quickselect.
    fn of_noisy_line(points: &[Point]) -> Option<Self> {
        let a = mean_over(points, |at| at.mean / at.n);
        let trend = line_through(points, |at| (at.n.log2(), at.mean / at.n)).slope;
        (!trend.differs_from_zero() && a.margin? < MAX_NOISY_MARGIN * a.value)
            .then_some(Self::free(Model::Linear, a, None))
    }

    fn with_fixed_a(points: &[Point], a: f64) -> Self {
        Self {
            model: Model::NLogN,
            a: Estimate::new(a, Some(0.0)),
            b: Some(mean_over(points, |at| at.mean / at.n - a * at.n.log2())),
            is_a_fixed: true,
        }
    }

    fn fits(self, points: &[Point]) -> bool {
        // Counts are whole, so a small one may well be off by one.
        let room = |point: &Point| (MAX_MISS * point.mean + point.margin).max(1.0);
        let mut points = points.iter();
        points.all(|point| (self.at(point.n) - point.mean).abs() <= room(point))
    }

    fn at(self, n: f64) -> f64 {
        let (a, b) = (self.a.value, self.b.map_or(0.0, |b| b.value));
        match self.model {
            Model::Logarithmic => a * n.log2() + b,
            Model::Linear => a * n,
            Model::NLogN => n * (a * n.log2() + b),
            Model::Quadratic => n * (a * n + b),
        }
    }
}

/// The share c, if the bound is lg (c·n)! and the means respect it. Then a is at least c.
fn leading_constant_of_bound(points: &[Point]) -> Option<f64> {
    let Point { n, bound, .. } = last(points);
    let bound = bound?;
    let to_sort = |items: f64| lg_factorial(items.round() as usize);
    let sorted = bisect(0.0, n, |items| to_sort(items) >= bound - 1.0);
    let explains = |share: f64, point: &Point| {
        let expected = to_sort(share * point.n);
        // Rounding may add an item, or take one away.
        let is_the_bound = |bound: f64| (bound - expected).abs() <= point.n.log2() + 1.0;
        let is_respected = |bound: f64| point.mean + point.margin >= (1.0 - MAX_TILT) * bound;
        point
            .bound
            .is_some_and(|own| is_the_bound(own) && is_respected(own))
    };
    let roundings = [1.0, 10.0, 100.0, 1000.0].into_iter();
    roundings
        .map(|steps| (sorted.ceil() / n * steps).round() / steps)
        .find(|&share| share > 0.0 && points.iter().all(|point| explains(share, point)))
}

fn crossing(formula: FittedModel, fitted: &[Point], usable: &[Point]) -> Option<Crossing> {
    let (start, end) = (fitted[0], last(fitted));
    let end_budget = end.budget?;
    let is_within = |point: &&Point| point.budget.is_some_and(|budget| point.mean <= budget);
    let Some(within) = usable.iter().rfind(is_within) else {
        return Some(Crossing::Always);
    };

    let slope = (end_budget - start.budget?) / (end.n - start.n);
    let budget_at = |n: f64| end_budget + (n - end.n) * slope;
    let is_on_line = |point: &Point| {
        let is_near = |budget: f64| (budget_at(point.n) - budget).abs() <= MAX_BUDGET_BEND * budget;
        point.budget.is_some_and(is_near)
    };
    if !fitted.iter().all(is_on_line) {
        return None;
    }

    let is_over = |n: f64| formula.at(n) > budget_at(n) * (1.0 + 1e-9);
    let doublings = std::iter::successors(Some(2.0 * within.n), |n| Some(2.0 * n));
    let mut doublings = doublings.take_while(|&n| n < MAX_CROSSING_N);
    Some(match doublings.find(|&n| is_over(n)) {
        Some(over) => Crossing::At(bisect(over / 2.0, over, is_over)),
        None => Crossing::Never,
    })
}
