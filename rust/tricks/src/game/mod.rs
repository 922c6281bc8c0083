//! The trick games as a [`Game`], so that whatever runs any game runs these too.

mod table_view;
mod zone;

use baize_game::{self as any, Chance, Fault, Game, Log, Object, Offer, Outcome, RoundLog, Terms};

pub use self::zone::TrickZone;
use crate::{Card, Deal, Event, Match, MatchScoring, Move, Rules, Seat, View};

/// A two-seat trick game as a [`Game`]. Its state is the whole [`Match`] so far.
///
/// Its moves have the names of [`Move`], and a seed gives the deals of [`Deal::from_seed`].
/// [`Thinker`](crate::Thinker) plays it far better than the general search does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrickGame(pub Rules);

impl TrickGame {
    /// The log that gives this match again.
    pub fn log(played: &Match) -> Log {
        let deck: Vec<Card> = played.rules().deck.iter().collect();
        let rounds = played.rounds().iter().map(|round| {
            let mut so_far = round.restarted();
            let moves = round.moves().filter_map(|choice| {
                let seat = so_far.to_move()?;
                so_far.play_unchecked(choice);
                Some((seat.into(), choice.to_string()))
            });
            let shuffle = Chance::outcomes_of_shuffle(deck.clone(), round.deal().cards());
            RoundLog {
                chance: shuffle.unwrap_or_default(),
                moves: moves.collect(),
            }
        });
        Log {
            rounds: rounds.collect(),
        }
    }
}

impl Game for TrickGame {
    type State = Match;

    fn terms(&self) -> Terms {
        let mut terms = Terms::new(2);
        terms.rounds = self.0.rounds.into();
        terms
    }

    fn setup(
        &self,
        _: &any::Standing,
        last: Option<&Match>,
        chance: &mut Chance,
    ) -> Result<Match, Fault> {
        let mut cards: Vec<Card> = self.0.deck.iter().collect();
        chance.shuffle(&mut cards);
        let deal = Deal::new(&cards).expect("a deck has at most 52 cards");
        let dealt = match last.cloned() {
            Some(mut played) => played.next_round(deal).map(|()| played),
            None => Match::new(&self.0, deal),
        };
        dealt.map_err(|error| Fault::new("setup", None, error))
    }

    fn turn(&self, state: &Match) -> any::Seats {
        let seat = state.round().to_move();
        seat.map(any::Seat::from).into_iter().collect()
    }

    fn offer_moves(
        &self,
        state: &Match,
        seat: any::Seat,
        offers: &mut Vec<Offer>,
    ) -> Result<(), Fault> {
        let (round, seat) = (state.round(), Seat::of(seat));
        if round.to_move() == seat {
            let front_row = round.share(round.chooser())[0].iter().copied();
            let named = table_view::offers(&self.0, round.legal_moves(), front_row);
            offers.extend(named.into_iter().map(|offered| offered.offer));
        }
        Ok(())
    }

    fn play(
        &self,
        state: &mut Match,
        seat: any::Seat,
        choice: &any::Move,
        _: &mut Chance,
    ) -> Result<(), Fault> {
        let fault = |cause: String| Fault::new("play", Some(seat), cause);
        let choice = read(choice).ok_or_else(|| fault("it is no move of a trick game".into()))?;
        let played = state.play(choice);
        played.map(drop).map_err(|error| fault(error.to_string()))
    }

    fn outcome(&self, state: &Match) -> Option<Outcome> {
        let round = state.round();
        let points = Seat::ALL.map(|seat| match self.0.match_scoring {
            MatchScoring::TotalScore => round.scores()[seat].into(),
            MatchScoring::RoundsWon => (round.winner() == Some(seat)).into(),
        });
        round.is_over().then(|| Outcome::new(points))
    }

    fn view(&self, state: &Match, seat: Option<any::Seat>) -> Result<any::View, Fault> {
        let looking = seat.and_then(Seat::of);
        let mut view = state.view(looking.unwrap_or(Seat::Zero));
        if looking.is_none() {
            forget_own_hand(&mut view);
        }
        let starts_move =
            |event: &Event| matches!(event, Event::Played { .. } | Event::TrumpChosen { .. });
        let mut shown = view.to_table_view(view.history.iter().rposition(starts_move).unwrap_or(0));
        shown.seat = seat;
        shown.offers.clear();
        Ok(shown)
    }

    fn sample(&self, state: &Match, seat: any::Seat, chance: &mut Chance) -> Match {
        let view = state.round().view(Seat::of(seat).unwrap_or(Seat::Zero));
        let round = view.sample_round(chance.below(u32::MAX).into());
        state.with_round(round.expect("the true deal fits its own view"))
    }

    fn card_name(&self, _: &Match, card: any::Card) -> String {
        Card::of(card)
            .as_ref()
            .map(Card::to_string)
            .unwrap_or_default()
    }

    fn zone_name(&self, _: &Match, zone: any::Zone) -> String {
        let zone = TrickZone::ALL.get(zone.index());
        zone.map(|zone| zone.info().to_string()).unwrap_or_default()
    }

    fn move_name(&self, _: &Match, _: &[Offer], choice: &any::Move) -> String {
        read(choice)
            .as_ref()
            .map(Move::to_string)
            .unwrap_or_default()
    }
}

fn read(choice: &any::Move) -> Option<Move> {
    Some(match (&*choice.verb, &choice.object) {
        (table_view::PLAY, &Object::Card(card, _)) => Move::Card(Card::of(card)?),
        (table_view::TRUMP, &Object::Card(card, _)) => {
            Move::Trump(crate::Trump::Suit(Card::of(card)?.suit()))
        }
        (table_view::TRUMP, Object::Choice(trump)) => Move::Trump(trump.as_str()?.parse().ok()?),
        _ => return None,
    })
}

/// Leaves what a spectator sees.
fn forget_own_hand(view: &mut View) {
    view.sides[view.seat].hand = crate::CardSet::EMPTY;
    for event in &mut view.history {
        *event = event.seen_by(view.seat.other());
    }
}

impl From<Seat> for any::Seat {
    fn from(seat: Seat) -> any::Seat {
        any::Seat::FIRST.after(seat.index(), 2)
    }
}

impl From<Card> for any::Card {
    fn from(card: Card) -> any::Card {
        any::Card(card.index() as u16)
    }
}

#[doc(hidden)]
impl Seat {
    /// The same seat, if a trick game has it.
    pub fn of(seat: any::Seat) -> Option<Seat> {
        Seat::ALL.get(seat.index()).copied()
    }
}

#[doc(hidden)]
impl Card {
    /// The card that has this number in a [`TrickGame`].
    pub fn of(card: any::Card) -> Option<Card> {
        (card.index() < 52).then(|| Card::from_index(card.0 as u8))
    }
}
