//! The four games on the game core.

pub mod notation;
mod state;
mod variant;
mod view;

use std::sync::Arc;

use baize_game::{
    self as game, Chance, Fault, Game, Log, Match, Move, Object, Offer, Outcome, Record, RoundLog,
    Seat, Seats, Selection, Standing, Terms, View, Zone,
};
use serde_json::{Map, Value};

pub use self::state::State;
use self::state::{TRICK, dealing_order};
pub use self::variant::Variant;
pub(crate) use self::variant::each_game;
use crate::ai::classic;
use crate::options::Options;
use crate::{Card, CardSet, Choices, Phase};

/// Hearts, Spades, Euchre or Oh Hell, with its house rules.
///
/// A pass is offered both as a selection of all the cards still to choose, and a card at a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Classic {
    name: &'static str,
    blank: Arc<Variant>,
    terms: Terms,
    options: Arc<Map<String, Value>>,
}

impl Classic {
    /// The games' names.
    pub const NAMES: [&str; 4] = variant::NAMES;
    /// The version of their rules, as a record gives it.
    pub const VERSION: u32 = 1;

    /// The game with this name and these options, or what is wrong with them.
    pub fn new(name: &str, options: &Map<String, Value>) -> Result<Classic, String> {
        let game = Classic::among(name, options)?;
        match options.keys().find(|key| !game.options.contains_key(*key)) {
            Some(stranger) => {
                let known = Vec::from_iter(game.options.keys().map(String::as_str)).join(", ");
                Err(format!("{name} has no option {stranger:?}, only {known}"))
            }
            None => Ok(game),
        }
    }

    /// The same, passing over whatever is not one of its options.
    pub fn among(name: &str, values: &Map<String, Value>) -> Result<Classic, String> {
        let mut options = Options::new(values);
        let (blank, terms) = Variant::read(name, &mut options)?;
        Ok(Classic {
            name: (Classic::NAMES.into_iter().find(|&own| own == name)).unwrap_or_default(),
            blank: Arc::new(blank),
            terms,
            options: Arc::new(options.settled),
        })
    }

    /// One of [`Classic::NAMES`].
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Every option with its value, the seats included.
    pub fn options(&self) -> &Map<String, Value> {
        &self.options
    }

    /// A match at its first move. The deal has each seat's hand, and then the rest from the top.
    pub fn match_of_deal(&self, deal: &str) -> Result<Match<Classic>, String> {
        let (deck, mut seen, mut cards) = (self.blank.deck(), CardSet::NONE, Vec::new());
        for name in deal.split_whitespace() {
            let card: Card = name.parse()?;
            if !(deck - seen).has(card) {
                let fault = if seen.has(card) {
                    "is there twice"
                } else {
                    "is not in the deck"
                };
                return Err(format!("the deal's {card} {fault}"));
            }
            seen |= card;
            cards.push(card);
        }
        if let Some(missing) = (deck - seen).first() {
            let (count, all) = (seen.len(), deck.len());
            return Err(format!(
                "the deal has {count} of the {all} cards, and lacks {missing}"
            ));
        }
        let mut stock = Vec::from_iter(dealing_order(&**self.blank, 0).map(|place| cards[place]));
        stock.reverse();
        let round = RoundLog {
            chance: Chance::outcomes_of_shuffle(deck.iter().collect(), &stock).unwrap_or_default(),
            moves: Vec::new(),
        };
        let rounds = vec![round];
        Match::begin(self.clone(), &Log { rounds }, None)
    }

    /// A match as it is stored.
    pub fn to_record(position: &Match<Classic>) -> Record {
        let (game, mut record) = (position.game(), Record::default());
        (record.game, record.game_version) = (game.name.to_owned(), Classic::VERSION);
        (record.seats, record.options) = (game.terms.seats, game.options().clone());
        record.options.remove("seats");
        (record.seed, record.log) = (position.seed(), position.log().clone());
        record
    }

    /// Plays a record through the rules that it names, or says where they refuse it.
    pub fn from_record(record: &Record) -> Result<Match<Classic>, String> {
        if record.game_version > Classic::VERSION {
            let (game, version) = (&record.game, record.game_version);
            return Err(format!(
                "it is from version {version} of {game:?}, which is later than this"
            ));
        }
        let mut options = record.options.clone();
        options.insert("seats".to_owned(), record.seats.into());
        Match::replay(
            Classic::new(&record.game, &options)?,
            &record.log,
            record.seed,
        )
    }

    pub(crate) fn losing_score(&self) -> Option<i64> {
        match *self.blank {
            Variant::Spades(spades) => self.terms.target.and(Some(spades.losing_score())),
            _ => None,
        }
    }

    fn plan_of(state: &State, seat: Seat, choice: &Move) -> Choices {
        let Object::Choice(value) = &choice.object else {
            return CardSet::from_iter(choice.cards().iter().map(|&card| state.card(card))).into();
        };
        let phase = state.round.tricks().phase;
        let is_it = |&own: &u8| notation::parts(phase, own) == (&*choice.verb, value.clone());
        let found = state.round.legal(seat.index()).iter().find(is_it);
        found.map(Choices::one).unwrap_or_default()
    }
}

impl Game for Classic {
    type State = State;

    fn terms(&self) -> Terms {
        self.terms
    }

    fn setup(
        &self,
        standing: &Standing,
        last: Option<&State>,
        chance: &mut Chance,
    ) -> Result<State, Fault> {
        let before = last.map_or(*self.blank, |last| last.round);
        State::deal(before, standing, chance).map_err(|misuse| Fault::new("setup", None, misuse))
    }

    fn turn(&self, state: &State) -> Seats {
        state.round.movers()
    }

    fn offer_moves(&self, state: &State, seat: Seat, offers: &mut Vec<Offer>) -> Result<(), Fault> {
        let (phase, legal) = (state.round.tricks().phase, state.round.legal(seat.index()));
        let picks = state.round.picks(seat.index());
        let card = |choice| state.on_table(Card(choice));
        if let (Phase::Pass | Phase::Discard, Some(first)) = (phase, legal.iter().next()) {
            let (verb, cards) = (
                notation::parts(phase, first).0,
                legal.iter().map(card).collect(),
            );
            offers.extend(Selection::new(verb, cards, picks, picks).map(Offer::Selection));
        }
        for choice in legal.iter() {
            let (verb, value) = notation::parts(phase, choice);
            let object = match phase {
                Phase::Pass if picks > 1 => Object::Cards(vec![card(choice)]),
                Phase::Pass | Phase::Discard => break,
                Phase::Play => Object::Card(card(choice), TRICK),
                _ => Object::Choice(value),
            };
            offers.push(Move::new(verb, object).into());
        }
        Ok(())
    }

    fn play(
        &self,
        state: &mut State,
        seat: Seat,
        choice: &Move,
        _: &mut Chance,
    ) -> Result<(), Fault> {
        state.table.begin_move(seat, choice);
        let plan = Classic::plan_of(state, seat, choice);
        let made = plan.iter().try_for_each(|choice| state.make(seat, choice));
        made.map_err(|misuse| Fault::new("play", Some(seat), misuse))
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        (state.round.tricks().phase == Phase::Over).then(|| {
            let mut outcome = Outcome::new(state.round.scores().map(i64::from));
            let mut totals = state.totals.iter().zip(outcome.points);
            let is_lost = |low| totals.any(|(total, points)| total + points <= low);
            outcome.ends_match = self.losing_score().is_some_and(is_lost);
            outcome
        })
    }

    fn view(&self, state: &State, seat: Option<Seat>) -> Result<View, Fault> {
        Ok(state.view(seat))
    }

    fn sample(&self, state: &State, seat: Seat, chance: &mut Chance) -> State {
        state.sample(seat, chance)
    }

    fn card_name(&self, state: &State, card: game::Card) -> String {
        state.table.design(card).name.clone()
    }

    fn zone_name(&self, state: &State, zone: Zone) -> String {
        state.table.zone_info(zone).to_string()
    }

    fn move_name(&self, state: &State, _: &[Offer], choice: &Move) -> String {
        let (phase, verb) = (state.round.tricks().phase, &choice.verb);
        let turn = Seat::FIRST.after(state.round.tricks().turn(), Seat::MOST);
        match Classic::plan_of(state, turn, choice) {
            Choices(0) => format!("{verb}:"),
            plan => notation::write(phase, plan),
        }
    }

    fn label(&self, state: &State, _: Seat, choice: &Move) -> Result<Option<String>, Fault> {
        let Object::Choice(value) = &choice.object else {
            return Ok(None);
        };
        let words = match (&*choice.verb, value.as_str()) {
            ("bid", _) if *value == 0 && matches!(*self.blank, Variant::Spades(_)) => "Nil",
            ("bid", _) => return Ok(Some(value.to_string())),
            ("trump", _) if state.round.turned().is_some() => {
                match state.round.tricks().turn() == state.round.tricks().dealer() {
                    true => "Take it",
                    false => "Order it up",
                }
            }
            (_, Some("C")) => "Clubs",
            (_, Some("D")) => "Diamonds",
            (_, Some("H")) => "Hearts",
            (_, Some("S")) => "Spades",
            ("alone", _) => "Go alone",
            ("partner", _) => "With partner",
            _ => return Ok(None),
        };
        Ok(Some(words.to_owned()))
    }

    fn refusal(
        &self,
        state: &State,
        seat: Seat,
        card: game::Card,
    ) -> Result<Option<String>, Fault> {
        let is_seen = card.index() < state.table.card_count() && state.table.sees(seat, card);
        let words = is_seen.then(|| state.round.refusal(seat.index(), state.card(card)));
        Ok(words
            .flatten()
            .filter(|words| !words.is_empty())
            .map(str::to_owned))
    }

    fn has_policy(&self) -> bool {
        true
    }

    /// How much of it `classic` would do.
    fn score_move(&self, state: &State, seat: Seat, choice: &Move) -> Result<f64, Fault> {
        let usual = each_game!(&state.round, round => classic(round, seat.index()));
        let own = Classic::plan_of(state, seat, choice).cards();
        Ok((own & usual.cards()).len() as f64 - (own - usual.cards()).len() as f64)
    }
}
