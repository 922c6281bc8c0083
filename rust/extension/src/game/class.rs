//! `BaizeGame`: what scripts and the inspector see of a game's rules.

use baize_game::{Seat, Terms};
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::move_class::BaizeMove;
use super::state_class::BaizeState;
use super::{options, trials};

/// A card game's rules. Extend it, give it to [member Manager.game], and Baize supplies the table, hidden cards, bots, undo, saves and replays.
///
/// A game needs three hooks: [method _setup], [method _offer_moves] and [method _play]. Its exported variables are its options, and are stored in a record. Everything that changes in play belongs on the [BaizeState], because bots call the same hooks thousands of times on tables that they make up. So hooks must not change the game's own variables, touch nodes, `await`, or use any randomness but the table's. [method check] finds such mistakes.
///
/// A script may set the properties below in its `_init`, and one that is changed in the inspector wins. A match is played on a copy of this resource, so a change to it counts from the next match.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct BaizeGame {
    /// What players call the game.
    #[export]
    pub(super) title: GString,
    /// The fewest seats that can play.
    #[export_group(name = "Seats")]
    #[export(range = (1.0, 8.0, 1.0))]
    #[init(val = 1)]
    min_seats: i64,
    /// The most seats that can play.
    #[export(range = (1.0, 8.0, 1.0))]
    #[init(val = 8)]
    max_seats: i64,
    /// How many teams there are, or 0 if each seat plays for itself. Seat `n` is in team `n % team_count`, and a team's score is the sum of its seats'.
    #[export(range = (0.0, 8.0, 1.0))]
    team_count: i64,

    /// How many rounds a match has, unless it has a [member target_score].
    #[export_group(name = "Match")]
    #[export(range = (1.0, 1000.0, 1.0))]
    #[init(val = 1)]
    match_rounds: i64,
    /// Above 0, the match ends after the round in which a seat or a team reaches this total.
    #[export(range = (0.0, 1000.0, 1.0, or_greater))]
    target_score: i64,
    /// Whether the lowest total wins, and not the highest.
    #[export]
    lowest_wins: bool,

    /// The name that its records carry. Empty uses the script's `class_name`, or else its file's name, so set it if either may change.
    #[export_group(name = "Records")]
    #[export]
    game_id: GString,
    /// Raise it when the rules change. A record of a later version is refused, and one of an earlier version loads if today's rules allow its moves.
    #[export(range = (1.0, 100.0, 1.0, or_greater))]
    #[init(val = 1)]
    game_version: i64,

    /// Whether bots may call the hooks on a worker thread, where they think several times sooner. If not, they think for about 3 ms of each frame. Hooks that use only the table, constants and options are safe.
    #[export_group(name = "Bots")]
    #[export]
    pub(super) thread_safe: bool,
    base: Base<Resource>,
}

#[godot_api]
impl BaizeGame {
    /// Plays `rounds` random rounds, and names what is wrong with the rules. It is empty if all is well.
    ///
    /// It finds script errors and illegal calls, a seat with no move, a round that never ends, a hook that changes state that it should not, randomness from outside the table, and offers that depend on or name a card that the seat cannot see. Each finding names its hook and a seed: check again with that `seed` to get it in the first match.
    #[func(gd_self)]
    fn check(
        this: Gd<Self>,
        seats: i64,
        #[opt(default = 100)] rounds: i64,
        #[opt(default = 0)] seed: i64,
    ) -> PackedStringArray {
        trials::check(&this, seats, rounds, seed)
    }

    /// Lets bots play `matches` matches, and reports on the game's balance. That takes seconds, in which no frame is drawn. If the rules go wrong it is an error, and the Dictionary is empty.
    ///
    /// Keys, from matches between `LEVEL_CLASSIC` bots: `win_shares` (by seat, from 0 to 1, with a tie shared and a team's win counted for each partner), `ties`, and the average `moves` and `rounds` of a match. `skill` is the share of wins of a seat or team that searches briefly among random ones, in a quarter as many matches, and `fair_share` is what that would be if skill did not matter. `cards` has, for the id of each [CardSet] card that was played, how many times a seat `played` it in a match and those seats' `win_share`.
    #[func(gd_self)]
    fn rate(
        this: Gd<Self>,
        seats: i64,
        #[opt(default = 200)] matches: i64,
        #[opt(default = 0)] seed: i64,
    ) -> VarDictionary {
        trials::rate(&this, seats, matches, seed)
    }

    // The hooks are declared for the editor. They are called by name, so that a wrong answer is an
    // error and not a panic.

    /// Override it to make the zones and deal a round. The table is empty, and seat 0 is to move.
    #[func(virtual, gd_self, rename = _setup)]
    #[allow(dead_code, unused_variables)]
    fn hook_setup(this: Gd<Self>, table: Gd<BaizeState>) {}

    /// Override it to offer a seat's legal moves, with [method BaizeState.offer_card] and its like. It must change nothing, and may depend only on what that seat sees. It is called for the seat whose turn it is.
    #[func(virtual, gd_self, rename = _offer_moves)]
    #[allow(dead_code, unused_variables)]
    fn hook_offer_moves(this: Gd<Self>, table: Gd<BaizeState>, seat: i64) {}

    /// Override it to make a move that was offered. The turn stays where it is unless you pass it on, and the round goes on until you call [method BaizeState.end_round].
    #[func(virtual, gd_self, rename = _play)]
    #[allow(dead_code, unused_variables)]
    fn hook_play(this: Gd<Self>, table: Gd<BaizeState>, seat: i64, made: Gd<BaizeMove>) {}

    /// Optional: return `hearts`, `spades`, `euchre` or `oh-hell` to play those built-in rules with their own bots. No other hook is then called, and the script's exported variables are the house rules. The resources in `addons/baize/games` do this, so use or extend one of them.
    #[func(virtual, gd_self, rename = _get_built_in_rules)]
    #[allow(dead_code, unused_variables)]
    fn hook_get_built_in_rules(this: Gd<Self>) -> GString {
        GString::new()
    }

    /// Optional: what to ask a seat whose turn it is, such as "Name a suit". It is the `prompt` of [method Manager.get_view].
    #[func(virtual, gd_self, rename = _get_prompt)]
    #[allow(dead_code, unused_variables)]
    fn hook_get_prompt(this: Gd<Self>, table: Gd<BaizeState>, seat: i64) -> GString {
        GString::new()
    }

    /// Optional: what the button for an offered move says. A selection's move has no cards yet. An empty string leaves the verb and its value, as in "Bid 3".
    #[func(virtual, gd_self, rename = _get_label)]
    #[allow(dead_code, unused_variables)]
    fn hook_get_label(
        this: Gd<Self>,
        table: Gd<BaizeState>,
        seat: i64,
        offered: Gd<BaizeMove>,
    ) -> GString {
        GString::new()
    }

    /// Optional: why the seat to move may not play one of its cards, for [signal Manager.move_refused]. An empty string leaves "You cannot play that card now".
    #[func(virtual, gd_self, rename = _get_refusal)]
    #[allow(dead_code, unused_variables)]
    fn hook_get_refusal(this: Gd<Self>, table: Gd<BaizeState>, seat: i64, card: i64) -> GString {
        GString::new()
    }

    /// Optional: where a card that the seat sees lies in a fan, with lower numbers further left. Without it a fan is sorted by suit, and then by rank with the ace high.
    #[func(virtual, gd_self, rename = _get_sort_key)]
    #[allow(dead_code, unused_variables)]
    fn hook_get_sort_key(this: Gd<Self>, table: Gd<BaizeState>, seat: i64, card: i64) -> i64 {
        0
    }

    /// Optional: a quick opinion of an offered move, where higher is better. `LEVEL_CLASSIC` makes the move that scores best, and the searching levels play their trials that way. Without it both choose at random. The hidden cards on this table are guesses, so it cannot peek.
    #[func(virtual, gd_self, rename = _score_move)]
    #[allow(dead_code, unused_variables)]
    fn hook_score_move(
        this: Gd<Self>,
        table: Gd<BaizeState>,
        seat: i64,
        offered: Gd<BaizeMove>,
    ) -> f64 {
        0.0
    }

    /// Optional: about how many points a seat will have when this unfinished round ends. With it, a search stops each trial after six moves for each seat, which suits long games.
    #[func(virtual, gd_self, rename = _score_position)]
    #[allow(dead_code, unused_variables)]
    fn hook_score_position(this: Gd<Self>, table: Gd<BaizeState>, seat: i64) -> f64 {
        0.0
    }
}

#[godot_api]
impl IResource for BaizeGame {
    /// A scene sets a resource's own properties first and its script last, whose `_init` would undo them.
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        if property == "script" && value != self.base().get_script().to_variant() {
            let id = self.base().instance_id();
            // The guard lets the getters run.
            let guard = self.base_mut();
            let chosen = options::chosen(&guard);
            drop(guard);
            let restore = Callable::from_fn("restore", move |_| {
                if let Ok(mut game) = Gd::<BaizeGame>::try_from_instance_id(id) {
                    chosen
                        .iter()
                        .for_each(|(name, value)| game.set(*name, value));
                }
            });
            // It is used up at once. gdext's own `connect` would keep it on a list in the editor.
            let arguments = vslice!["script_changed", restore, ConnectFlags::ONE_SHOT];
            self.base_mut().call("connect", arguments);
        }
        false
    }
}

impl BaizeGame {
    /// The name that its records carry.
    pub fn id(&self) -> String {
        let script = self.base().get_script();
        let class = script.as_ref().map(|s| s.get_global_name().to_string());
        let path = script.map(|script| script.get_path());
        let file = path.filter(|path| !path.contains("::"));
        let file = file.map(|path| path.get_file().get_basename().to_string());
        let names = [Some(self.game_id.to_string()), class, file];
        let mut names = names.into_iter().flatten().chain([self.title.to_string()]);
        names
            .find(|name| !name.is_empty())
            .unwrap_or_else(|| "game".to_owned())
    }

    pub fn version(&self) -> u32 {
        self.game_version.clamp(1, u32::MAX.into()) as u32
    }

    pub(super) fn nearest_seats(&self, seats: i64) -> i64 {
        seats.min(self.max_seats).max(self.min_seats)
    }

    /// The terms of a match of so many seats, or a sentence that says why there can be none.
    pub fn terms(&self, seats: i64) -> Result<Terms, String> {
        let (least, most) = (self.min_seats.max(1), self.max_seats.min(Seat::MOST as i64));
        if !(least..=most).contains(&seats) {
            let range = match least == most {
                true => least.to_string(),
                false => format!("{least} to {most}"),
            };
            return Err(format!(
                "\"{}\" needs {range} seats, not {seats}.",
                self.id()
            ));
        }
        let mut terms = Terms::new(seats as usize);
        terms.teams = (usize::try_from(self.team_count).ok())
            .filter(|&teams| teams <= terms.seats)
            .ok_or_else(|| format!("{seats} seats cannot make {} teams.", self.team_count))?;
        terms.rounds = self.match_rounds.max(1) as usize;
        terms.target = Some(self.target_score).filter(|&target| target > 0);
        terms.lowest_wins = self.lowest_wins;
        Ok(terms)
    }
}
