use crate::{Card, Chance, Fault, Move, Offer, Seat, Seats, Standing, Terms, View, Zone, notation};

/// A card game's rules. A value holds the game's options, and nothing that changes in play.
///
/// [`check`](crate::check) tests what every game must keep to:
///
/// - **The same input gives the same result.** All randomness comes from the [`Chance`] handed in.
/// - **There is always a move** until the round is over, and every round ends.
/// - **A seat's view and offers depend only on what it knows**, and name only cards that it sees.
/// - **A sample fits.** It has the seat's view and offers, and depends on nothing hidden from it.
/// - **Cards are conserved.** None leaves the zones, and none joins them without an event.
pub trait Game: Clone {
    /// One round, with nothing hidden.
    type State: Clone + PartialEq;

    /// Who plays, for how long, and who wins.
    fn terms(&self) -> Terms;

    /// Deals a round. `last` is how the one before it ended.
    fn setup(
        &self,
        standing: &Standing,
        last: Option<&Self::State>,
        chance: &mut Chance,
    ) -> Result<Self::State, Fault>;

    /// The seats to ask for moves in a round that is not over. Each that has one may move, and they
    /// may do so in any order.
    fn turn(&self, state: &Self::State) -> Seats;

    /// Adds the legal moves of one of those seats to `offers`, which is empty.
    fn offer_moves(
        &self,
        state: &Self::State,
        seat: Seat,
        offers: &mut Vec<Offer>,
    ) -> Result<(), Fault>;

    /// Makes a move that was offered. After a fault the state is thrown away.
    fn play(
        &self,
        state: &mut Self::State,
        seat: Seat,
        choice: &Move,
        chance: &mut Chance,
    ) -> Result<(), Fault>;

    /// How the round ended, once it has.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// What a seat sees, or a spectator, without the parts that the match fills in.
    fn view(&self, state: &Self::State, seat: Option<Seat>) -> Result<View, Fault>;

    /// A random state that `seat` could not tell from this one. The true one is among them.
    fn sample(&self, state: &Self::State, seat: Seat, chance: &mut Chance) -> Self::State;

    /// A name that no other card of the round has, with no comma in it.
    fn card_name(&self, state: &Self::State, card: Card) -> String;

    /// A name that no other zone has.
    fn zone_name(&self, state: &Self::State, zone: Zone) -> String;

    /// How logs and scripts write one of the moves that `offers` allow. Moves that share a name
    /// must do the same, and a selection must keep this default.
    ///
    /// The default is the verb and its object: `play:8H`, `pass:2C,KD`, `attack:wolf>bear`,
    /// `draw:stock`, `flip:grid@3`, `bid:3` or `knock`. A card that could go to several zones has
    /// `>` and the zone.
    fn move_name(&self, state: &Self::State, offers: &[Offer], choice: &Move) -> String {
        notation::name(self, state, offers, choice)
    }

    /// Optional: what a button for a move says. A selection is asked about with no cards.
    fn label(&self, _: &Self::State, _: Seat, _: &Move) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// Optional: why a seat that is to move may not play a card that it sees.
    fn refusal(&self, _: &Self::State, _: Seat, _: Card) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// Whether bots should ask [`Game::score_move`]. If not, their trials move at random.
    fn has_policy(&self) -> bool {
        false
    }

    /// Optional: a quick opinion of a move, where higher is better. Bots ask it only on samples.
    fn score_move(&self, _: &Self::State, _: Seat, _: &Move) -> Result<f64, Fault> {
        Ok(0.0)
    }

    /// Optional: about how many points a seat will have when this round ends. With it, a search
    /// does not play each trial to the end.
    fn score_position(&self, _: &Self::State, _: Seat) -> Result<Option<f64>, Fault> {
        Ok(None)
    }
}

/// How a round ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// What each seat adds to its total.
    pub points: [i64; Seat::MOST],
    /// Whether the match ends here, whatever its terms say.
    pub ends_match: bool,
}

impl Outcome {
    /// A round in which the seats, from seat 0 on, made these points.
    pub fn new(points: impl IntoIterator<Item = i64>) -> Outcome {
        let mut outcome = Outcome::default();
        for (kept, made) in outcome.points.iter_mut().zip(points) {
            *kept = made;
        }
        outcome
    }
}
