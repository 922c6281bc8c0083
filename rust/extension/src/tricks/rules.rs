//! `TrickRules`: a trick game as a resource.

use std::fmt::Display;
use std::str::FromStr;

use baize_tricks::{
    self as tricks, CardPoints, CardSet, GameCode, PermanentTrumps, RankOrder, Rules, RulesFile,
};
use godot::prelude::*;

use crate::enums::script_enum;
use crate::manager::{text, texts};

script_enum! {
    TrumpRule: Some("TrickRules.TrumpRule"), "TRUMP_RULE_" {
        CANDIDATES = 0, "Candidates";
        NAMED = 1, "Named";
        TURNED = 2, "Turned";
        NO_TRUMP = 3, "No Trump";
    }
}
script_enum! {
    Sight: Some("TrickRules.Sight"), "SIGHT_" {
        TABLE = 0, "Table";
        HAND = 1, "Hand";
        FRONT_ROW = 2, "Front Row";
    }
}
script_enum! {
    TurnUp: Some("TrickRules.TurnUp"), "TURN_UP_" {
        AFTER_TRICK = 0, "After Trick";
        AT_ONCE = 1, "At Once";
    }
}
script_enum! {
    Scoring: Some("TrickRules.Scoring"), "SCORING_" {
        TRICKS = 0, "Tricks";
        CARD_POINTS = 1, "Card Points";
    }
}
script_enum! {
    MatchScoring: Some("TrickRules.MatchScoring"), "MATCH_SCORING_" {
        TOTAL_SCORE = 0, "Total Score";
        ROUNDS_WON = 1, "Rounds Won";
    }
}

// What the members of those enums stand for, in their order.
const TRUMP_RULES: [tricks::TrumpRule; 4] = {
    use tricks::TrumpRule::{Candidates, Named, NoTrump, Turned};
    [Candidates, Named, Turned, NoTrump]
};
const SIGHTS: [tricks::Sight; 3] = [
    tricks::Sight::Table,
    tricks::Sight::Hand,
    tricks::Sight::FrontRow,
];
const TURN_UPS: [tricks::TurnUp; 2] = [tricks::TurnUp::AfterTrick, tricks::TurnUp::AtOnce];
const SCORINGS: [tricks::Scoring; 2] = [tricks::Scoring::Tricks, tricks::Scoring::CardPoints];
const MATCH_SCORINGS: [tricks::MatchScoring; 2] = [
    tricks::MatchScoring::TotalScore,
    tricks::MatchScoring::RoundsWon,
];

/// The titles of [`Rules::PRESETS`].
const TITLES: [&str; Rules::PRESETS.len()] =
    ["Grid Trumps", "German Whist", "Saat Aath", "Officers' Skat"];

pub fn register_enums() {
    TrumpRule::register::<TrickRules>();
    Sight::register::<TrickRules>();
    TurnUp::register::<TrickRules>();
    Scoring::register::<TrickRules>();
    MatchScoring::register::<TrickRules>();
}

/// The rules of a two-player trick game, for a [Manager]. A new one is Grid Trumps.
///
/// In every game the chooser leads first, the responder follows suit if possible, and the winner of a trick leads to the next. Cards are written as a rank, `23456789TJQKA`, and a suit, `CDHS`. Four ready games are in `addons/baize/rules`.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Resource))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Resource, rename = BaizeTrickRules))]
pub struct TrickRules {
    /// What players call the game.
    #[export]
    pub title: GString,

    /// The ranks in play, from the highest to the lowest, with spaces between.
    #[export_group(name = "Cards")]
    #[export]
    #[init(val = text(Some(Rules::default().rank_order)))]
    rank_order: GString,
    /// Up to eight cards that belong to the trump suit whatever it is, above all others, highest first, such as `JC JS`.
    #[export]
    permanent_trumps: GString,
    /// The cards in play, with spaces between. Leave it empty for every card of [member rank_order], and the permanent trumps. All of them must be dealt.
    #[export(multiline)]
    deck: GString,

    /// Rows in each seat's grid, or 0 for no grid. Each slot starts with an open card on a face-down one.
    #[export_group(name = "Deal")]
    #[export(range = (0.0, 13.0, 1.0))]
    #[init(val = 2)]
    grid_rows: i64,
    /// Columns in each seat's grid, or 0 for no grid.
    #[export(range = (0.0, 13.0, 1.0))]
    #[init(val = 5)]
    grid_columns: i64,
    /// Cards dealt to each hand.
    #[export(range = (0.0, 26.0, 1.0, suffix = "cards"))]
    #[init(val = 6)]
    hand_size: i64,
    /// Cards in the stock. After each trick the winner draws its face-up top card, and the loser the next one unseen.
    #[export(range = (0.0, 50.0, 2.0, suffix = "cards"))]
    stock_size: i64,

    /// How trump is settled. `TRUMP_RULE_CANDIDATES`: the suit of a card that the chooser picks in their front row. `TRUMP_RULE_NAMED`: any suit that they name. `TRUMP_RULE_TURNED`: the suit of the first stock card. `TRUMP_RULE_NO_TRUMP`: no suit is trump.
    #[export_group(name = "Trump")]
    #[export]
    #[var(get)]
    trump_rule: TrumpRule,
    /// Whether the chooser may name no suit: `trump:grand` if there are permanent trumps, and `trump:none` if not.
    #[export]
    allow_no_trump: bool,
    /// What the chooser has seen when choosing: all that shows in play (`SIGHT_TABLE`), only their hand (`SIGHT_HAND`), or only their front row (`SIGHT_FRONT_ROW`).
    #[export]
    #[var(get)]
    chooser_sees: Sight,

    /// Whether a responder who cannot follow suit must trump if possible.
    #[export_group(name = "Play")]
    #[export]
    #[init(val = true)]
    must_trump: bool,
    /// Whether a responder must win the trick if a card that is otherwise legal can.
    #[export]
    must_overtake: bool,
    /// Whether a hand stays face down until its seat wins a trick or has emptied its grid.
    #[export]
    #[init(val = true)]
    hand_lock: bool,
    /// When an uncovered bottom card turns up: `TURN_UP_AFTER_TRICK`, or `TURN_UP_AT_ONCE`, so that the responder sees what the leader uncovered.
    #[export]
    #[var(get)]
    turn_up: TurnUp,

    /// Whether a trick is worth one (`SCORING_TRICKS`), or the points of its two cards (`SCORING_CARD_POINTS`).
    #[export_group(name = "Winning")]
    #[export]
    #[var(get)]
    scoring: Scoring,
    /// The worth of each rank under `SCORING_CARD_POINTS`, such as `{"A": 11, "T": 10}`.
    #[export]
    card_points: Dictionary<GString, i64>,
    /// Whether tricks played while the stock lasts count towards the score.
    #[export]
    #[init(val = true)]
    stock_tricks_count: bool,
    /// The score with which the chooser wins the round.
    #[export(range = (1.0, 120.0, 1.0, or_greater))]
    #[init(val = 14)]
    chooser_quota: i64,
    /// The score with which the dealer wins the round. If neither quota is met, it is a draw.
    #[export(range = (1.0, 120.0, 1.0, or_greater))]
    #[init(val = 14)]
    dealer_quota: i64,
    /// Rounds in a match. The chooser alternates.
    #[export(range = (1.0, 99.0, 1.0))]
    #[init(val = 2)]
    rounds: i64,
    /// Whether the match goes to the higher total score (`MATCH_SCORING_TOTAL_SCORE`) or to the most rounds won (`MATCH_SCORING_ROUNDS_WON`).
    #[export]
    #[var(get)]
    match_scoring: MatchScoring,
}

#[godot_api]
impl TrickRules {
    #[func]
    fn get_trump_rule(&self) -> TrumpRule {
        self.trump_rule
    }

    #[func]
    fn get_chooser_sees(&self) -> Sight {
        self.chooser_sees
    }

    #[func]
    fn get_turn_up(&self) -> TurnUp {
        self.turn_up
    }

    #[func]
    fn get_scoring(&self) -> Scoring {
        self.scoring
    }

    #[func]
    fn get_match_scoring(&self) -> MatchScoring {
        self.match_scoring
    }

    /// The names that [method from_preset] knows.
    #[func]
    fn get_preset_names() -> PackedStringArray {
        texts(Rules::PRESETS.iter().copied())
    }

    /// A built-in game, such as `german-whist`. Null, with an error, for any other name.
    #[func]
    fn from_preset(name: GString) -> Option<Gd<Self>> {
        let rules = Rules::preset(&name.to_string());
        if rules.is_none() {
            godot_error!(
                "There is no preset \"{name}\". There are {}.",
                Rules::PRESETS.join(", ")
            );
        }
        rules.map(|rules| Self::of(&rules, ""))
    }

    /// The game that a [GameInventor]'s code, such as `3JR8-YHK8`, stands for. Null, with an error, for a bad code: ask [method get_code_error] first about one that a player typed.
    #[func]
    fn from_code(code: GString) -> Option<Gd<Self>> {
        let parsed = code.to_string().parse::<GameCode>();
        let parsed =
            parsed.inspect_err(|error| godot_error!("There is no game \"{code}\". {error}."));
        parsed.ok().map(Self::of_code)
    }

    /// What is wrong with a code, as one of a few fixed sentences for players, or an empty string. Case, spaces and hyphens do not matter.
    #[func]
    fn get_code_error(code: GString) -> GString {
        text(code.to_string().parse::<GameCode>().err())
    }

    /// Reads the text of a rules file. Null, with an error that names the field, if it cannot be played.
    #[func]
    fn from_json(json: GString) -> Option<Gd<Self>> {
        let file = RulesFile::from_json(json.to_string());
        let file = file.inspect_err(|error| godot_error!("These rules cannot be read. {error}"));
        file.ok().map(|file| Self::of(&file.rules, &file.name))
    }

    /// The text of a rules file, which the `baize` command takes too. Empty, with an error, if these rules cannot be played.
    #[func]
    fn to_json(&self) -> GString {
        let rules = self
            .to_rules()
            .inspect_err(|error| godot_error!("These rules cannot be played. {error}"));
        text(
            rules
                .ok()
                .map(|rules| RulesFile::new(self.title.to_string(), rules).to_json()),
        )
    }

    /// Why these rules cannot be played, each starting with a property's name. Mending one may bring up another. Empty if they can be played.
    #[func]
    fn get_errors(&self) -> PackedStringArray {
        texts(self.to_rules().err())
    }
}

impl TrickRules {
    pub(super) fn of_code(code: GameCode) -> Gd<Self> {
        Self::of(&code.rules(), &code.name())
    }

    /// Without a title, a preset gets its own, whatever its number of rounds.
    pub fn of(rules: &Rules, title: &str) -> Gd<Self> {
        let is_preset = |name| {
            Rules::preset(name).is_some_and(|mut preset| {
                preset.rounds = rules.rounds;
                preset == *rules
            })
        };
        let preset = Rules::PRESETS
            .iter()
            .copied()
            .position(is_preset)
            .filter(|_| title.is_empty());
        let is_usual_deck = rules.deck == usual_deck(&rules.rank_order, &rules.permanent_trumps);
        let worths = tricks::Rank::all()
            .map(|rank| (text(Some(rank)), i64::from(rules.card_points.get(rank))));
        let mut card_points = Dictionary::new();
        worths
            .filter(|(_, worth)| *worth > 0)
            .for_each(|(rank, worth)| card_points.set(&rank, worth));
        Gd::from_object(Self {
            title: preset.map_or(title, |index| TITLES[index]).into(),
            rank_order: text(Some(rules.rank_order)),
            permanent_trumps: text(Some(rules.permanent_trumps)),
            deck: text((!is_usual_deck).then_some(rules.deck)),
            grid_rows: rules.grid_rows.into(),
            grid_columns: rules.grid_columns.into(),
            hand_size: rules.hand_size.into(),
            stock_size: rules.stock_size.into(),
            trump_rule: TrumpRule(index_of(&TRUMP_RULES, rules.trump_rule)),
            allow_no_trump: rules.allow_no_trump,
            chooser_sees: Sight(index_of(&SIGHTS, rules.chooser_sees)),
            must_trump: rules.must_trump,
            must_overtake: rules.must_overtake,
            hand_lock: rules.hand_lock,
            turn_up: TurnUp(index_of(&TURN_UPS, rules.turn_up)),
            scoring: Scoring(index_of(&SCORINGS, rules.scoring)),
            card_points,
            stock_tricks_count: rules.stock_tricks_count,
            chooser_quota: rules.chooser_quota.into(),
            dealer_quota: rules.dealer_quota.into(),
            rounds: rules.rounds.into(),
            match_scoring: MatchScoring(index_of(&MATCH_SCORINGS, rules.match_scoring)),
        })
    }

    /// Rules that can be played, or the field that stands in the way and why.
    pub fn to_rules(&self) -> Result<Rules, String> {
        let rank_order = parse("rank_order", &self.rank_order)?;
        let permanent_trumps = parse("permanent_trumps", &self.permanent_trumps)?;
        let listed: CardSet = parse("deck", &self.deck)?;
        let mut card_points = CardPoints::default();
        for (rank, worth) in self.card_points.iter_shared() {
            card_points.set(parse("card_points", &rank)?, small("card_points", worth)?);
        }
        let mut rules = Rules::default();
        rules.deck = if listed.is_empty() {
            usual_deck(&rank_order, &permanent_trumps)
        } else {
            listed
        };
        rules.rank_order = rank_order;
        rules.permanent_trumps = permanent_trumps;
        rules.grid_rows = small("grid_rows", self.grid_rows)?;
        rules.grid_columns = small("grid_columns", self.grid_columns)?;
        rules.hand_size = small("hand_size", self.hand_size)?;
        rules.stock_size = small("stock_size", self.stock_size)?;
        rules.trump_rule = member("trump_rule", &TRUMP_RULES, self.trump_rule.0)?;
        rules.allow_no_trump = self.allow_no_trump;
        rules.chooser_sees = member("chooser_sees", &SIGHTS, self.chooser_sees.0)?;
        rules.must_trump = self.must_trump;
        rules.must_overtake = self.must_overtake;
        rules.hand_lock = self.hand_lock;
        rules.turn_up = member("turn_up", &TURN_UPS, self.turn_up.0)?;
        rules.scoring = member("scoring", &SCORINGS, self.scoring.0)?;
        rules.card_points = card_points;
        rules.stock_tricks_count = self.stock_tricks_count;
        rules.chooser_quota = small("chooser_quota", self.chooser_quota)?;
        rules.dealer_quota = small("dealer_quota", self.dealer_quota)?;
        rules.rounds = small("rounds", self.rounds)?;
        rules.match_scoring = member("match_scoring", &MATCH_SCORINGS, self.match_scoring.0)?;
        rules
            .validate()
            .map_err(|error| format!("{}: {}", error.field, error.reason))?;
        Ok(rules)
    }
}

fn usual_deck(ranks: &RankOrder, permanent: &PermanentTrumps) -> CardSet {
    let cards = CardSet::FULL.iter();
    cards
        .filter(|card| ranks.contains(&card.rank()) || permanent.contains(card))
        .collect()
}

fn parse<T: FromStr<Err: Display>>(field: &str, text: &GString) -> Result<T, String> {
    text.to_string()
        .parse()
        .map_err(|error| format!("{field}: {error}"))
}

fn small<T: TryFrom<i64>>(field: &str, number: i64) -> Result<T, String> {
    T::try_from(number).map_err(|_| format!("{field}: {number} is out of range"))
}

fn member<T: Copy>(field: &str, members: &[T], index: i64) -> Result<T, String> {
    let member = members.get(small::<usize>(field, index)?).copied();
    member.ok_or_else(|| format!("{field}: {index} is not one of its constants"))
}

fn index_of<T: PartialEq>(members: &[T], member: T) -> i64 {
    members.iter().take_while(|other| **other != member).count() as i64
}
