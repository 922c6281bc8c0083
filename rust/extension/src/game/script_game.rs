//! A `BaizeGame`'s script as a [`Game`].

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use baize_game::{
    Card, Chance, Fault, Game, Move, Offer, Outcome, Seat, Seats, Standing, Table, Terms, View,
    Zone,
};
use godot::prelude::*;
use serde_json::{Map, Value};

use super::call::{self, Call};
use super::fields::Fields;
use super::round::{Before, Round, Values};
use super::{BaizeGame, Library, options, script_errors};
use crate::plain_data;

/// So many verbs and zones' names are kept in both Godot's form and ours.
const MOST_WORDS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Hook {
    Setup,
    OfferMoves,
    Play,
    Prompt,
    Label,
    Refusal,
    ScoreMove,
    ScorePosition,
    SortKey,
}

/// By [`Hook`], without their underscores. The first three are needed.
const HOOKS: [&str; 9] = [
    "setup",
    "offer_moves",
    "play",
    "get_prompt",
    "get_label",
    "get_refusal",
    "score_move",
    "score_position",
    "get_sort_key",
];

/// A game with its options and seats settled.
#[derive(Clone)]
pub struct ScriptGame(pub(super) Rc<Rules>);

pub(super) struct Rules {
    /// The match's own copy.
    pub game: Gd<BaizeGame>,
    caller: Cell<Option<Gd<BaizeGame>>>,
    pub terms: Terms,
    pub options: Map<String, Value>,
    pub library: Library,
    /// The script's variables, if it is to be a mistake to change one.
    watched: Vec<StringName>,
    /// Whether it is to be a mistake to change a card's data.
    watches_data: bool,
    /// The names of the hooks that the script has.
    hooks: [Option<StringName>; HOOKS.len()],
    pub fields: Fields,
    words: RefCell<Vec<Word>>,
}

/// A verb or a zone's name, in each form that it is needed in.
struct Word {
    signs: Vec<char>,
    theirs: Variant,
    ours: Arc<str>,
}

/// A fault as an error message puts it, with the hook's name as the script has it.
pub fn describe_fault(fault: &Fault) -> String {
    let mut fault = fault.clone();
    fault.hook = match fault.hook {
        "view" => "get_prompt",
        "label" => "get_label",
        "refusal" => "get_refusal",
        hook => hook,
    };
    format!("_{fault}")
}

impl ScriptGame {
    /// Rules for so many seats on a copy that is theirs alone, or a sentence on why there are none.
    pub(super) fn on_copy(
        game: Gd<BaizeGame>,
        seats: i64,
        library: Library,
        watched: bool,
    ) -> Result<ScriptGame, String> {
        let hooks = HOOKS.map(|name| StringName::from(&format!("_{name}")));
        if let Some(missing) = hooks[..3].iter().find(|&name| !game.has_method(name)) {
            return Err(format!(
                "The script of \"{}\" has no {missing}.",
                game.bind().id()
            ));
        }
        script_errors::watch();
        let terms = game.bind().terms(seats)?;
        let variables = options::variables(&game).into_iter().filter(|_| watched);
        Ok(ScriptGame(Rc::new(Rules {
            caller: Cell::default(),
            terms,
            options: options::store(&game),
            library,
            watched: variables.map(|(name, _)| name).collect(),
            watches_data: watched,
            hooks: hooks.map(|name| game.has_method(&name).then_some(name)),
            fields: Fields::new(terms.seats),
            words: RefCell::default(),
            game,
        })))
    }

    pub fn library(&self) -> Library {
        self.0.library.clone()
    }

    fn has(&self, hook: Hook) -> bool {
        self.0.hooks[hook as usize].is_some()
    }

    fn call(&self, round: &Round, seat: Option<Seat>) -> Call {
        Call {
            rules: self.0.clone(),
            round: round.0.clone(),
            seat,
            chance: None,
            offers: None,
            data_read: self.0.watches_data.then(Vec::new),
            mistake: None,
            uses: 0,
        }
    }

    /// Calls a hook with the table, the seat and `last`. On the table of a real match it also sees
    /// to it that the hook has kept to what it may change.
    fn run(&self, hook: Hook, call: Call, last: Option<Variant>) -> Result<(Call, Variant), Fault> {
        let (rules, seat) = (&*self.0, call.seat);
        let fault = |cause: &str| Fault::new(HOOKS[hook as usize], seat, cause);
        let name = rules.hooks[hook as usize].as_ref();
        let name = name.ok_or_else(|| fault("the script does not have it"))?;
        let is_real = !call.round.borrow().table.is_sample();
        let fingerprint = |call: &Call| {
            (is_real && call.chance.is_none()).then(|| call.round.borrow().values.fingerprint())
        };
        let (values, variables) = (fingerprint(&call), rules.variable_hashes());

        let number = seat.map_or(0, |seat| seat.index() as i64);
        let count = 1 + seat.iter().len() + last.iter().len();
        let arguments = [
            rules.fields.table_argument.clone(),
            number.to_variant(),
            last.unwrap_or_default(),
        ];
        rules.fields.show(&call.round.borrow().values);
        let ran = call::during(call, || {
            {
                // A Gd is slow to clone, and only a hook that starts another hook finds this one gone.
                let mut game = rules.caller.take().unwrap_or_else(|| rules.game.clone());
                let answer = game.try_call(name, &arguments[..count]);
                rules.caller.set(Some(game));
                answer
            }
        });
        let (call, answer) = ran.ok_or_else(|| fault("it keeps starting matches of its own"))?;

        if is_real || call.chance.is_some() {
            let taken = rules.fields.take_back(&mut call.round.borrow_mut().values);
            taken.map_err(|cause| fault(&cause))?;
        }
        if let Some(mistake) = &call.mistake {
            return Err(fault(mistake));
        }
        let answer = answer.map_err(|error| fault(&format!("it cannot be called: {error}")))?;
        if answer.get_type() == VariantType::OBJECT {
            return Err(fault("it must not await, or return an object"));
        } else if fingerprint(&call) != values {
            return Err(fault(
                "it changed values, which only _setup and _play may do",
            ));
        } else if is_real && call.chance.is_some() {
            (call.round.borrow().values.validate()).map_err(|cause| fault(&cause))?;
        }
        let mut read = call.data_read.iter().flatten();
        if let Some((data, _)) = read.find(|(data, old)| Library::fingerprint(data) != *old) {
            return Err(fault(&format!(
                "it changed the data of {}, which every match shares: use get_card_values",
                Library::name_of(data)
            )));
        }
        let mut hashes = variables.into_iter().zip(rules.variable_hashes());
        match hashes.position(|(old, new)| old != new) {
            Some(changed) => Err(fault(&format!(
                "it changed the game's own variable {}: keep what changes in table.values",
                rules.watched[changed]
            ))),
            None => Ok((call, answer)),
        }
    }

    fn change(
        &self,
        hook: Hook,
        mut call: Call,
        chance: &mut Chance,
        last: Option<Variant>,
    ) -> Result<(), Fault> {
        call.chance = Some(std::mem::replace(chance, Chance::seeded(0)));
        if let Some(used) = self.run(hook, call, last)?.0.chance {
            *chance = used;
        }
        Ok(())
    }

    /// An optional hook's answer, unless the script lacks the hook.
    fn ask<T>(
        &self,
        hook: Hook,
        round: &Round,
        seat: Seat,
        last: impl FnOnce() -> Option<Variant>,
        (expected, read): (&str, fn(&Variant) -> Option<T>),
    ) -> Result<Option<T>, Fault> {
        if !self.has(hook) {
            return Ok(None);
        }
        let (_, answer) = self.run(hook, self.call(round, Some(seat)), last())?;
        read(&answer).map(Some).ok_or_else(|| {
            let cause = format!("it must return {expected}, not {answer}");
            Fault::new(HOOKS[hook as usize], Some(seat), cause)
        })
    }

    fn ask_text(
        &self,
        hook: Hook,
        round: &Round,
        seat: Seat,
        last: impl FnOnce() -> Option<Variant>,
    ) -> Result<Option<String>, Fault> {
        let read = |answer: &Variant| Some(answer.try_to_relaxed::<GString>().ok()?.to_string());
        let text = self.ask(hook, round, seat, last, ("a String", read))?;
        Ok(text.filter(|text| !text.is_empty()))
    }

    fn ask_number(
        &self,
        hook: Hook,
        round: &Round,
        seat: Seat,
        last: impl FnOnce() -> Option<Variant>,
    ) -> Result<Option<f64>, Fault> {
        let read = |answer: &Variant| answer.try_to_relaxed().ok().filter(|n: &f64| n.is_finite());
        self.ask(hook, round, seat, last, ("a finite number", read))
    }

    fn to_script(&self, round: &Round, choice: &Move) -> Option<Variant> {
        let table = &round.0.borrow().table;
        Some((self.0.fields).move_argument(choice, table, |text| self.0.word(text)))
    }
}

impl Rules {
    /// A verb or a zone's name as a script gets it.
    pub fn word(&self, text: &str) -> Variant {
        let known =
            (self.words.borrow().iter()).find_map(|w| (*w.ours == *text).then(|| w.theirs.clone()));
        known.unwrap_or_else(|| self.learn(text).0)
    }

    /// A script's verb, if it can be one.
    pub fn verb(&self, text: &GString) -> Result<Arc<str>, String> {
        let signs = text.chars();
        let known =
            (self.words.borrow().iter()).find_map(|w| (w.signs == signs).then(|| w.ours.clone()));
        match known {
            Some(verb) => Ok(verb),
            None if signs.is_empty() || signs.contains(&':') => Err(format!(
                "\"{text}\" cannot be a verb: it is empty, or has a colon"
            )),
            None => Ok(self.learn(&text.to_string()).1),
        }
    }

    fn learn(&self, text: &str) -> (Variant, Arc<str>) {
        let (theirs, ours): (_, Arc<str>) = (plain_data::text(text).to_variant(), text.into());
        let mut words = self.words.borrow_mut();
        if words.len() < MOST_WORDS {
            words.push(Word {
                signs: text.chars().collect(),
                theirs: theirs.clone(),
                ours: ours.clone(),
            });
        }
        (theirs, ours)
    }

    fn variable_hashes(&self) -> Vec<u32> {
        let values = self.watched.iter().map(|name| self.game.get(name));
        values.map(|value| value.hash_u32()).collect()
    }
}

impl Game for ScriptGame {
    type State = Round;

    fn terms(&self) -> Terms {
        self.0.terms
    }

    fn setup(
        &self,
        standing: &Standing,
        last: Option<&Round>,
        chance: &mut Chance,
    ) -> Result<Round, Fault> {
        let left = last.map(|round| round.0.borrow().values.public.duplicate_deep());
        let before = Before {
            standing: standing.clone(),
            values: left.unwrap_or_default(),
        };
        let table = Table::new(self.0.terms.seats);
        let round = Round::new(
            table,
            Values::new(VarDictionary::new(), std::iter::empty()),
            Rc::new(before),
        );
        self.change(Hook::Setup, self.call(&round, None), chance, None)?;
        Ok(round)
    }

    fn turn(&self, round: &Round) -> Seats {
        round.0.borrow().table.turn()
    }

    fn offer_moves(&self, round: &Round, seat: Seat, offers: &mut Vec<Offer>) -> Result<(), Fault> {
        let mut call = self.call(round, Some(seat));
        call.offers = Some(std::mem::take(offers));
        *offers = (self.run(Hook::OfferMoves, call, None)?.0.offers).unwrap_or_default();
        Ok(())
    }

    fn play(
        &self,
        round: &mut Round,
        seat: Seat,
        choice: &Move,
        chance: &mut Chance,
    ) -> Result<(), Fault> {
        round.0.borrow_mut().table.begin_move(seat, choice);
        let made = self.to_script(round, choice);
        self.change(Hook::Play, self.call(round, Some(seat)), chance, made)
    }

    fn outcome(&self, round: &Round) -> Option<Outcome> {
        round.0.borrow().table.outcome()
    }

    fn view(&self, round: &Round, seat: Option<Seat>) -> Result<View, Fault> {
        let mut view = round.0.borrow().table.view(seat);
        let filled = round.0.borrow().values.fill_in(&mut view);
        filled.map_err(|cause| Fault::new("play", seat, cause))?;
        let is_asked =
            |&seat: &Seat| self.outcome(round).is_none() && self.turn(round).contains(seat);
        if let Some(seat) = seat.filter(is_asked) {
            view.prompt = (self.ask_text(Hook::Prompt, round, seat, || None)?).unwrap_or_default();
        }
        if let Some(seat) = seat.filter(|_| self.has(Hook::SortKey)) {
            view.edit_faces(|face| {
                let key = self.ask_number(Hook::SortKey, round, seat, || {
                    Some(face.card.0.to_variant())
                })?;
                face.hand_order = (key.unwrap_or_default() - f64::from(i32::MIN)) as u32;
                Ok(())
            })?;
        }
        Ok(view)
    }

    fn sample(&self, round: &Round, seat: Seat, chance: &mut Chance) -> Round {
        round.with_table(|table| table.sample(seat, chance))
    }

    fn card_name(&self, round: &Round, card: Card) -> String {
        round.0.borrow().table.design(card).name.clone()
    }

    fn zone_name(&self, round: &Round, zone: Zone) -> String {
        round.0.borrow().table.zone_info(zone).to_string()
    }

    fn label(&self, round: &Round, seat: Seat, choice: &Move) -> Result<Option<String>, Fault> {
        self.ask_text(Hook::Label, round, seat, || self.to_script(round, choice))
    }

    fn refusal(&self, round: &Round, seat: Seat, card: Card) -> Result<Option<String>, Fault> {
        self.ask_text(Hook::Refusal, round, seat, || Some(card.0.to_variant()))
    }

    fn has_policy(&self) -> bool {
        self.has(Hook::ScoreMove)
    }

    fn score_move(&self, round: &Round, seat: Seat, choice: &Move) -> Result<f64, Fault> {
        let score = self.ask_number(Hook::ScoreMove, round, seat, || {
            self.to_script(round, choice)
        })?;
        Ok(score.unwrap_or_default())
    }

    fn score_position(&self, round: &Round, seat: Seat) -> Result<Option<f64>, Fault> {
        self.ask_number(Hook::ScorePosition, round, seat, || None)
    }
}
