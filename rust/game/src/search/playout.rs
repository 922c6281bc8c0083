use super::{Picker, Question};
use crate::matches::no_move;
use crate::random::{derive_seed, derive_seed_from};
use crate::{Chance, Fault, Game, Move, Offer, Seat, Seats};

/// A trial ends after this many moves for each seat, if the game can score the position there.
const HORIZON: usize = 6;
/// Otherwise one that has not ended after this many moves is judged by the points so far.
const LONGEST: usize = 600;
/// A seat keeps its liking for each move this long, so that trials that differ in their first move
/// go on alike. Keeping it for ever could repeat two moves without end.
const HABIT: usize = 64;
/// With a policy, one move in this many is random all the same.
const SLIP: u32 = 10;

/// How a trial went for the searching seat's side.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// Its share of the win: of the match if that ended, and otherwise of the round.
    pub win: f64,
    /// Its points in the round, less the average of the other sides'.
    pub margin: f64,
    pub ends_match: bool,
}

/// One trial: a sample played on, a call to the rules at a time.
#[derive(Clone)]
pub(super) struct Playout<G: Game> {
    state: G::State,
    luck: u64,
    chance: Chance,
    moves: usize,
    offers: Vec<Offer>,
    next: Next,
}

#[derive(Clone)]
enum Next {
    Play(Seat, Move),
    /// The seats whose turn it is, and those of them that have yet to be asked.
    Ask(Seats, Seats),
    Pick(Seat, Picker),
    /// Each seat's worth so far.
    Judge(Vec<f64>),
}

impl<G: Game> Playout<G> {
    /// Trials with the same `luck` get the same shuffles, and their seats the same likings.
    pub fn new(state: G::State, seat: Seat, first: Move, luck: u64) -> Playout<G> {
        Playout {
            state,
            luck,
            chance: Chance::seeded(luck),
            moves: 0,
            offers: Vec::new(),
            next: Next::Play(seat, first),
        }
    }

    pub fn step(&mut self, question: &Question<G>) -> Result<Option<Verdict>, Fault> {
        let (game, seats) = (&question.game, question.standing.totals.len());
        self.next = match &mut self.next {
            Next::Play(seat, choice) => {
                game.play(&mut self.state, *seat, choice, &mut self.chance)?;
                self.moves += 1;
                if let Some(outcome) = game.outcome(&self.state) {
                    let points = outcome.points[..seats].iter().map(|&points| points as f64);
                    let mut verdict = judge(question, points);
                    let terms = game.terms();
                    let standing = terms.settle(&question.standing, &outcome);
                    if standing.over {
                        verdict.win = terms.win_share(standing.winners, question.seat);
                        verdict.ends_match = true;
                    }
                    return Ok(Some(verdict));
                }
                match self.moves == HORIZON * seats.max(2) || self.moves == LONGEST {
                    true => Next::Judge(Vec::new()),
                    false => self.ask(question),
                }
            }
            &mut Next::Ask(turn, unasked) => {
                let seat = unasked.iter().next().ok_or_else(|| no_move(turn))?;
                self.offers.clear();
                game.offer_moves(&self.state, seat, &mut self.offers)?;
                match self.offers.is_empty() {
                    true => Next::Ask(turn, unasked.without(seat)),
                    false => self.choose(game, seat),
                }
            }
            Next::Pick(seat, picker) => match picker.step(game, &self.state, *seat)? {
                Some(choice) => Next::Play(*seat, choice),
                None => return Ok(None),
            },
            Next::Judge(worths) if worths.len() == seats => {
                return Ok(Some(judge(question, worths.iter().copied())));
            }
            Next::Judge(worths) => {
                let seat = Seat::FIRST.after(worths.len(), seats);
                match game.score_position(&self.state, seat)? {
                    Some(worth) => {
                        worths.push(worth);
                        return Ok(None);
                    }
                    None if self.moves < LONGEST => self.ask(question),
                    None => {
                        let scores = game.view(&self.state, None)?.scores.into_iter();
                        return Ok(Some(judge(question, scores.map(|score| score as f64))));
                    }
                }
            }
        };
        Ok(None)
    }

    fn ask(&self, question: &Question<G>) -> Next {
        let all = Seats::first(question.standing.totals.len());
        let turn = question.game.turn(&self.state).among(all);
        Next::Ask(turn, turn)
    }

    fn choose(&mut self, game: &G, seat: Seat) -> Next {
        if game.has_policy() && self.chance.below(SLIP) != 0 {
            return Next::Pick(seat, Picker::new(&self.offers, 6, &mut self.chance));
        }
        let taste = derive_seed(
            self.luck,
            (self.moves / HABIT * Seat::MOST + seat.index()) as u64,
        );
        let liking = |&index: &usize| derive_seed_from(taste, &self.offers[index]);
        let index = match self.offers.len() {
            1 => 0,
            count => (0..count).max_by_key(liking).unwrap_or(0),
        };
        let offer = self.offers.swap_remove(index);
        Next::Play(seat, offer.any_move(&mut self.chance))
    }
}

fn judge<G: Game>(question: &Question<G>, points: impl Iterator<Item = f64>) -> Verdict {
    let terms = question.game.terms();
    let merits = terms.merits(points);
    let own = merits[question.seat.index() % merits.len()];
    let others = merits.iter().sum::<f64>() - own;
    Verdict {
        win: terms.win_share(terms.best(&merits), question.seat),
        margin: own - others / (merits.len() - 1).max(1) as f64,
        ends_match: false,
    }
}
