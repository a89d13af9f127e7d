//! A way to solve a problem, as a function of what a solution knows.

use std::sync::Arc;

use super::{
    Enforcement, Outcome, Problem, Reason, Referee, Rng, Source, Stop, StrategyInfo,
    StrategyParameter, catch,
};

type Play<P> = dyn Fn(
        &<P as Problem>::Public,
        &mut Referee<'_, P>,
        &mut Rng,
    ) -> Result<<P as Problem>::Answer, Stop>
    + Send
    + Sync;

/// Makes a strategy from a value for each of its parameters.
type Build<P> = dyn Fn(&[f64]) -> Strategy<P> + Send + Sync;

/// A named function of the public part, the referee and a random stream of its own.
pub struct Strategy<P: Problem> {
    pub(crate) info: StrategyInfo,
    pub(crate) is_best: bool,
    play: Arc<Play<P>>,
    build: Option<Box<Build<P>>>,
}

impl<P: Problem> Strategy<P> {
    /// A strategy, with its name on the command line and a line for `list`.
    ///
    /// ```
    /// use querylab::heights::{Class, Heights};
    /// use querylab::{Case, Lab, Strategy};
    ///
    /// let look = Strategy::<Heights>::new("look", "look everyone up", |class: &Class, referee, _rng| {
    ///     (0..class.n).map(|student| referee.height(student)).collect()
    /// });
    /// let lab = Lab::new().strategy(look);
    /// lab.run("heights", "look", &Case::new(5).set("q2", 5))?.assert_within(0);
    /// assert_eq!(lab.run("heights", "look", &Case::new(5).set("q2", 4))?.reason(), "over-limit");
    /// # Ok::<(), querylab::Error>(())
    /// ```
    pub fn new(
        name: &'static str,
        summary: &'static str,
        play: impl Fn(&P::Public, &mut Referee<'_, P>, &mut Rng) -> Result<P::Answer, Stop>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self {
            info: StrategyInfo {
                name: name.into(),
                summary: summary.into(),
                ..StrategyInfo::default()
            },
            is_best: false,
            play: Arc::new(play),
            build: None,
        }
    }

    /// A strategy with parameters. `build` gets their values, in order, and returns the strategy
    /// that uses them. The name and the summary are those that it gives for the defaults.
    ///
    /// ```
    /// use querylab::{Case, Lab, Strategy, StrategyParameter, heights};
    ///
    /// let block = StrategyParameter::integer("block", "the length of a presorted block", 8, 1..=64);
    /// let mine = Strategy::with_parameters([block], |[block]| {
    ///     heights::from_sort("mine", "sort blocks first", move |items, compare| {
    ///         items.chunks_mut(block as usize).for_each(|part| part.sort_by(&mut *compare));
    ///         items.sort_by(compare);
    ///     })
    /// });
    /// let lab = Lab::new().strategy(mine);
    /// assert!(lab.run("heights", "mine:block=32", &Case::new(500))?.is_right());
    /// assert!(lab.run("heights", "mine:block=65", &Case::new(500)).is_err());
    /// # Ok::<(), querylab::Error>(())
    /// ```
    pub fn with_parameters<const N: usize>(
        parameters: [StrategyParameter; N],
        build: impl Fn([f64; N]) -> Self + Send + Sync + 'static,
    ) -> Self {
        let mut strategy = build(parameters.each_ref().map(|parameter| parameter.default));
        let build = move |values: &[f64]| build(std::array::from_fn(|index| values[index]));
        strategy.info.parameters = parameters.into();
        strategy.build = Some(Box::new(build));
        strategy
    }

    /// This strategy with a value for each of its parameters.
    pub(crate) fn with_values(&self, values: &[f64]) -> Self {
        match &self.build {
            Some(build) => build(values),
            None => Self {
                info: StrategyInfo::default(),
                play: Arc::clone(&self.play),
                build: None,
                ..*self
            },
        }
    }

    /// Leaves a slow strategy out of the default sweep above this size.
    #[must_use]
    pub(crate) fn swept_by_default_up_to(mut self, n: usize) -> Self {
        self.info.max_default_n = Some(n);
        self
    }

    /// Makes this the strategy that the name `best` stands for. The last one so marked wins.
    #[must_use]
    pub fn best(mut self) -> Self {
        self.is_best = true;
        self
    }

    /// Says that the counts belong to the Rust version, so that `gate` reports their changes but
    /// never fails on them.
    #[must_use]
    pub(crate) fn follows_toolchain(mut self) -> Self {
        self.info.follows_toolchain = true;
        self
    }

    #[must_use]
    pub(crate) fn with_memory(mut self, extra_bytes: fn(&super::Case) -> u64) -> Self {
        self.info.extra_memory = Some(extra_bytes);
        self
    }

    /// Plays one run to its end. A panic is a fault of the run.
    pub(crate) fn play<'a>(
        &self,
        public: &'a P::Public,
        source: Source<'a, P>,
        enforcement: Enforcement,
        rng: &mut Rng,
    ) -> Outcome {
        let mut referee = Referee::new(public, source, enforcement);
        match catch(|| (self.play)(public, &mut referee, rng).map(P::answer_numbers)) {
            Ok(Ok(answer)) => referee.answer(&answer),
            // Only a `Stop` kept from another run arrives here without a fault before it.
            Ok(Err(_)) => {
                referee.fail(Reason::NO_ANSWER.because("the strategy stopped without an answer"));
            }
            Err(panic) => {
                referee.fail(Reason::CRASHED.because(format!("the strategy panicked: {panic}")));
            }
        }
        referee.finish()
    }
}
