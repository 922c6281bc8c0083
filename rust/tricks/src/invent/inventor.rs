use super::rater::{deal, play_classic, play_skilled, score};
use crate::{GameCode, Rater, Rating, Rules, Scoring, Seat, derive_seed};

/// After this many rounds, a candidate goes on only if some handicap brings the first seat this
/// close to even, for both pairs of AIs.
const HURDLES: [(u32, f64); 4] = [(40, 0.13), (120, 0.06), (360, 0.032), (900, 0.02)];
const MOST_DRAWS: f64 = 0.22;
/// A figure must clear its target by this many of its 95% margins, so that it holds on other deals.
const CLEARANCE: f64 = 1.4;

/// Games with a stock and no choice of trump pass most easily, and would crowd out all others. So
/// a seed looks only at one of these families, for its first [`PATIENCE`] steps.
const FAMILIES: [fn(&Rules) -> bool; 6] = [
    |rules| rules.stock_size == 0 && rules.scoring == Scoring::Tricks,
    |rules| rules.stock_size == 0 && rules.has_trump_choice(),
    |rules| rules.stock_size == 0,
    |rules| rules.stock_size > 0 && rules.has_trump_choice(),
    |rules| rules.stock_size > 0 && rules.slots() > 0,
    |rules| rules.slots() == 0,
];
const PATIENCE: u32 = 20_000;

/// Searches for a good new game, in steps of well under a millisecond. It owns plain data, so it
/// can go to another thread; drop it to cancel.
///
/// Candidates are screened and given a handicap on one set of deals. The survivor is then rated
/// on other deals, and kept only if every figure meets its target with room to spare. The same
/// seed gives the same game until the AIs change; its [`GameCode`] gives it for good.
///
/// ```no_run
/// let invention = baize_tricks::Inventor::new(7).finish();
/// assert!(invention.rating.is_good());
/// println!("{}: {}", invention.code.name(), invention.code);
/// ```
#[derive(Clone, Debug)]
pub struct Inventor {
    seed: u64,
    candidates: u32,
    steps: u32,
    stage: Stage,
    /// The progress shown when the stage began.
    progress: f32,
}

/// A game that passed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Invention {
    /// It gives the game's rules and name.
    pub code: GameCode,
    /// What a [`Rater`] with seed 0 says of it.
    pub rating: Rating,
}

#[derive(Clone, Debug)]
enum Stage {
    Screening(Box<Screening>),
    Rating(GameCode, Box<Rater>),
}

impl Inventor {
    /// Starts the search with this number.
    pub fn new(seed: u64) -> Inventor {
        Inventor {
            seed,
            candidates: 1,
            steps: 0,
            stage: Screening::start(candidate(seed, 0, true)),
            progress: 0.0,
        }
    }

    /// Searches a little more, and gives the game once there is one.
    pub fn step(&mut self) -> Option<Invention> {
        self.steps = self.steps.saturating_add(1);
        let rejected = match &mut self.stage {
            Stage::Screening(screening) => match screening.step() {
                Verdict::Open => false,
                Verdict::Rejected => true,
                Verdict::Passed(code) => {
                    let rater = Rater::new(&code.rules(), 0).expect("every code can be played");
                    self.stage = Stage::Rating(code, Box::new(rater));
                    false
                }
            },
            Stage::Rating(code, rater) => match rater.step() {
                Some(rating)
                    if rating
                        .figures()
                        .iter()
                        .all(|figure| figure.is_met_by(CLEARANCE)) =>
                {
                    return Some(Invention {
                        code: *code,
                        rating,
                    });
                }
                Some(_) => true,
                None => is_hopeless(&rater.so_far()),
            },
        };
        if rejected {
            // The bar must never go back, so each new candidate shares out what is left of it.
            self.progress = self.progress();
            self.progress += (1.0 - self.progress) * 0.01;
            let number = candidate(self.seed, self.candidates, self.steps < PATIENCE);
            self.stage = Screening::start(number);
            self.candidates += 1;
        }
        None
    }

    /// A guess at how far it has got, from 0 to 1, for a progress bar.
    pub fn progress(&self) -> f32 {
        match &self.stage {
            Stage::Screening(_) => self.progress,
            Stage::Rating(_, rater) => {
                self.progress + (1.0 - self.progress) * 0.9 * rater.progress()
            }
        }
    }

    /// Searches to the end.
    pub fn finish(mut self) -> Invention {
        loop {
            if let Some(invention) = self.step() {
                return invention;
            }
        }
    }
}

/// The number of the game that a seed tries after `tried` others.
fn candidate(seed: u64, tried: u32, keep_to_family: bool) -> u64 {
    let is_wanted = FAMILIES[(derive_seed(seed, u64::MAX) % FAMILIES.len() as u64) as usize];
    let mut number = derive_seed(seed, tried.into());
    while keep_to_family && !is_wanted(&GameCode::new(number, 0).rules()) {
        number = derive_seed(number, 0);
    }
    number
}

/// Whether an unfinished rating is not worth finishing.
fn is_hopeless(rating: &Rating) -> bool {
    let [equals @ .., skill] = rating.figure_array();
    match skill.estimate.rounds {
        0 => equals
            .iter()
            .any(|figure| figure.estimate.rounds >= 1_000 && !figure.is_met()),
        rounds => {
            (rounds >= 30 && !skill.is_met())
                || !equals.iter().all(|figure| figure.is_met_by(CLEARANCE))
        }
    }
}

enum Verdict {
    Open,
    Rejected,
    Passed(GameCode),
}

/// A first look at a candidate. Neither pair of AIs heeds the quotas, so one set of rounds shows
/// what every handicap would give.
#[derive(Clone, Debug)]
struct Screening {
    number: u64,
    rules: Rules,
    /// Each round's scores, between classic AIs and between skilled ones.
    scores: Vec<[[u16; 2]; 2]>,
}

impl Screening {
    fn start(number: u64) -> Stage {
        let (rules, scores) = (GameCode::new(number, 0).rules(), Vec::new());
        Stage::Screening(Box::new(Screening {
            number,
            rules,
            scores,
        }))
    }

    fn step(&mut self) -> Verdict {
        let start = deal(
            &self.rules,
            derive_seed(self.number, self.scores.len() as u64),
        );
        self.scores
            .push([play_classic(start).0, play_skilled(start)]);
        let rounds = self.scores.len() as u32;
        let Some(&(_, allowed)) = HURDLES.iter().find(|hurdle| hurdle.0 == rounds) else {
            return Verdict::Open;
        };
        let codes =
            GameCode::HANDICAPS.map(|handicap| (GameCode::new(self.number, handicap), handicap));
        let judged = codes
            .filter_map(|(code, handicap)| Some((code, self.unfairness(&code.rules())?, handicap)));
        // Between handicaps that are nearly as fair, the smaller is easier to explain.
        let cost = |&(_, unfairness, handicap): &(GameCode, f64, i8)| {
            unfairness + 0.002 * f64::from(handicap.abs())
        };
        match judged.min_by(|a, b| cost(a).total_cmp(&cost(b))) {
            Some((code, unfairness, _)) if unfairness <= allowed => {
                match rounds == HURDLES[HURDLES.len() - 1].0 {
                    true => Verdict::Passed(code),
                    false => Verdict::Open,
                }
            }
            _ => Verdict::Rejected,
        }
    }

    /// How far from even the first seat is for the worse pair, or `None` with too many draws.
    fn unfairness(&self, rules: &Rules) -> Option<f64> {
        let rounds = self.scores.len() as f64;
        (0..2).try_fold(0.0, |worst: f64, pair| {
            let winners = self
                .scores
                .iter()
                .map(|scores| rules.winner(scores[pair], Seat::Zero));
            let draws = winners.clone().filter(Option::is_none).count() as f64 / rounds;
            let first_seat = winners.map(|winner| score(winner, Seat::Zero)).sum::<f64>() / rounds;
            (draws <= MOST_DRAWS).then(|| worst.max((first_seat - 0.5).abs()))
        })
    }
}
