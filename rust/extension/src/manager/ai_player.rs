//! `AiPlayer`: a computer player at one of a manager's seats.

use baize_game::random::derive_seed;
use baize_game::{self as game, Fault, Seat, Seats};
use baize_presenter::{Advice, Purpose, Thought, Wish};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::kit::seat_range;
use super::{Manager, view};
use crate::enums::script_enum;
use crate::link::Link;
use crate::script;
use crate::ticker::{Ticker, Ticking};

const HOOK: &str = "_choose_move";
/// How they find each other in the editor. It is neither shown nor saved.
const EDITOR_GROUP: &str = "_baize_ai_players";
/// Keeps the AIs' random numbers apart from those of the deals.
const FIRST_AI_STREAM: u64 = 1000;

script_enum! {
    Level: Some("AiPlayer.Level"), "LEVEL_" {
        RANDOM = 0, "Random";
        CLASSIC = 1, "Classic";
        COUNTER = 2, "Counter";
        EXPERT = 3, "Expert";
    }
}

impl Level {
    pub fn to_game(self) -> Option<game::Level> {
        use game::Level::{Classic, Counter, Expert, Random};
        let levels = [Random, Classic, Counter, Expert];
        levels.get(usize::try_from(self.0).ok()?).copied()
    }
}

/// Plays one seat of a [Manager], seeing only what that seat may see. Remove it and the seat is a person's.
///
/// A script can be its brain: see [method _choose_move]. At a [NetworkTable] with a waiting room it has only a view, so any level but `LEVEL_RANDOM` asks the host's bot to move.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Node))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Node, rename = BaizeAiPlayer))]
pub struct AiPlayer {
    /// The table to play at.
    #[export]
    manager: Link<Manager>,
    /// The seat to play. Seat 0 chooses trump first. In a [BaizeGame] with too few seats for it, it sits out.
    #[export(range = (0.0, 7.0, 1.0))]
    #[init(val = 1)]
    seat: i64,
    /// `LEVEL_RANDOM` plays any legal move, `LEVEL_CLASSIC` has a few rules of thumb, `LEVEL_COUNTER` remembers the cards, and `LEVEL_EXPERT` searches. In a [BaizeGame], `LEVEL_CLASSIC` follows [method BaizeGame._score_move], and `LEVEL_COUNTER` searches an eighth as long as the expert.
    #[export]
    #[var(get)]
    #[init(val = Level::CLASSIC)]
    level: Level,
    /// Multiplies a search's budget of work, and so about how long it thinks. At 1 the expert takes about half a second over a move of a [BaizeGame].
    #[export(range = (0.05, 10.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    effort: f32,

    /// The shortest wait before a move. The wait never affects the choice.
    #[export_group(name = "Pace")]
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    min_delay: f32,
    /// The longest wait before a move, unless thinking takes longer.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 1.0)]
    max_delay: f32,
    /// Whether the expert thinks on a worker thread. If not, and wherever there are no threads, it thinks for a few milliseconds each frame. The move is the same. A [BaizeGame] must also be [member BaizeGame.thread_safe].
    #[export]
    #[init(val = true)]
    use_thread: bool,

    /// Why it made its last move, as a translated sentence. Only `LEVEL_COUNTER` in a trick game gives one. Read-only.
    #[var(no_set)]
    reason: GString,

    /// The manager that it last took a seat at.
    table: Option<InstanceId>,
    turn: Option<Turn>,
    complained: bool,
    #[init(val = Pcg32::from_os_rng())]
    dice: Pcg32,
    ticker: Ticker,
    base: Base<Node>,
}

/// A move in the making.
struct Turn {
    /// The manager, its session's revision and the seat. The move is dropped if any of them changes.
    position: (InstanceId, u64, Seat),
    mind: Mind,
    /// Seconds left to wait.
    delay: f32,
}

enum Mind {
    Thinking(Thought),
    Decided(Advice),
}

#[godot_api]
impl AiPlayer {
    #[func]
    fn get_level(&self) -> Level {
        self.level
    }

    // Declared for the editor. It is called by name, so that a wrong answer is an error and not
    // a panic.

    /// Override it to choose the moves. It gets the seat's view, laid out as in [method Manager.get_view], and the legal moves. Return one of them, or an empty string to leave this move to [member level]. Any other answer is an error, and `LEVEL_CLASSIC` moves instead.
    #[func(virtual, gd_self, rename = _choose_move)]
    #[allow(dead_code, unused_variables)]
    fn hook_choose_move(this: Gd<Self>, view: VarDictionary, moves: PackedStringArray) -> GString {
        GString::new()
    }
}

#[godot_api]
impl INode for AiPlayer {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::EXIT_TREE {
            self.turn = None;
        }
        if what == NodeNotification::ENTER_TREE && script::in_editor() {
            self.base_mut().add_to_group(EDITOR_GROUP);
        }
        self.notified(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let unset = self
            .manager
            .in_scene()
            .is_none()
            .then_some("Assign the manager to play at.");
        let backwards =
            (self.min_delay > self.max_delay).then_some("min_delay is longer than max_delay.");
        let seats = self
            .manager
            .get()
            .map(|manager| manager.bind().next_seats());
        let others = [unset, backwards].map(|warning| warning.map(str::to_owned));
        let rival = self
            .rival()
            .map(|rival| format!("{} plays seat {} too.", script::describe(&rival), self.seat));
        view::texts(
            others
                .into_iter()
                .chain([self.mistake(seats), rival])
                .flatten(),
        )
    }
}

impl Ticking for AiPlayer {
    fn ticker(&mut self) -> &mut Ticker {
        &mut self.ticker
    }

    fn tick(this: &Gd<Self>) {
        let mut handle = this.clone();
        let seated = handle.bind_mut().take_seat();
        let Some((manager, seat)) =
            seated.filter(|(manager, seat)| manager.bind().session.awaited_bot() == Some(*seat))
        else {
            handle.bind_mut().turn = None;
            return;
        };
        if !this.can_process() {
            return;
        }
        let position = (
            manager.instance_id(),
            manager.bind().session.revision(),
            seat,
        );
        if this
            .bind()
            .turn
            .as_ref()
            .is_none_or(|turn| turn.position != position)
        {
            // The hook may change or free anything, so the move waits for the next frame's checks.
            if let Some(mind) = Self::start_thinking(this, &manager, seat) {
                let delay = handle.bind_mut().random_delay();
                handle.bind_mut().turn = Some(Turn {
                    position,
                    mind,
                    delay,
                });
            }
            return;
        }
        let (seconds, Some(mut turn)) =
            (manager.bind().game_seconds(), handle.bind_mut().turn.take())
        else {
            return;
        };
        // The rules may free anything, and while they run the match cannot change.
        let advice = Manager::lend(&manager, |_| turn.advance(seconds));
        if !this.is_instance_valid() {
            return;
        }
        match advice {
            Some(Ok(Some(advice))) if !manager.bind().saves.are_pending() => {
                let reason = advice.reason.map(|sentence| this.tr(sentence));
                handle.bind_mut().reason = reason.unwrap_or_default();
                Manager::submit(&manager, seat, &advice.choice);
            }
            Some(Ok(_)) => handle.bind_mut().turn = Some(turn),
            Some(Err(mut fault)) => {
                fault.cause += &format!(" (in a trial by the bot at seat {seat})");
                Manager::halt(&manager, fault);
            }
            None => {}
        }
    }
}

impl AiPlayer {
    fn mistake(&self, seats: Option<i64>) -> Option<String> {
        let seats = seats.unwrap_or(Seat::MOST as i64);
        if !(0..seats).contains(&self.seat) {
            Some(format!("seat must be {}.", seat_range(seats)))
        } else {
            (self.effort < 0.0).then(|| "effort must be a number from 0 up.".to_owned())
        }
    }

    /// In the editor, another one with the same manager and seat.
    fn rival(&self) -> Option<Gd<AiPlayer>> {
        let (manager, own_id) = (self.manager.in_scene()?, self.base().instance_id());
        let players = manager.get_tree_or_null()?.get_nodes_in_group(EDITOR_GROUP);
        let others = players
            .iter_shared()
            .filter(|node| node.instance_id() != own_id);
        others
            .filter_map(|node| node.try_cast::<AiPlayer>().ok())
            .find(|other| {
                let other = other.bind();
                other.seat == self.seat && other.manager.get().as_ref() == Some(&manager)
            })
    }

    fn take_seat(&mut self) -> Option<(Gd<Manager>, Seat)> {
        let (manager, own_id) = (self.manager.get(), self.base().instance_id());
        let table = manager.as_ref().map(Gd::instance_id);
        if let Some(left) =
            std::mem::replace(&mut self.table, table).filter(|&old| Some(old) != table)
            && let Ok(mut left) = Gd::<Manager>::try_from_instance_id(left)
        {
            left.bind_mut().claim_seats(Seats::NONE, own_id);
        }
        let mut manager = manager?;
        let mistake = self.mistake(manager.bind().game.is_none().then_some(2));
        let seat = Seat::new(self.seat).filter(|_| mistake.is_none());
        let seated = manager
            .bind_mut()
            .claim_seats(Seats::from_iter(seat), own_id)
            && seat.is_some();
        if !std::mem::replace(&mut self.complained, !seated) && !seated {
            let problem = mistake.as_deref().unwrap_or("another node has its seat.");
            godot_error!(
                "{} cannot play: {problem}",
                script::describe(&self.base().clone())
            );
        }
        Some((manager, seat.filter(|_| seated)?))
    }

    /// `None` if a script has freed this node.
    fn start_thinking(this: &Gd<Self>, manager: &Gd<Manager>, seat: Seat) -> Option<Mind> {
        let (revision, seed) = (manager.bind().session.revision(), manager.bind().seed());
        let answer = Self::ask_script(this, manager, seat);
        let mut handle =
            (this.is_instance_valid() && manager.is_instance_valid()).then(|| this.clone())?;
        (manager.bind().session.revision() == revision).then_some(())?;
        let level = match answer? {
            Ok(Some(choice)) => {
                return Some(Mind::Decided(Advice {
                    choice,
                    ..Advice::default()
                }));
            }
            Ok(None) => this.bind().level.to_game()?,
            Err(problem) => {
                let name = script::describe(this);
                godot_error!("{HOOK} of {name} {problem}. The classic AI moves instead.");
                game::Level::Classic
            }
        };
        let mut player = handle.bind_mut();
        let stream = FIRST_AI_STREAM + seat.index() as u64;
        let wish = Wish {
            purpose: Purpose::Move(level),
            effort: player.effort,
            seed: seed.map_or_else(|| player.dice.random(), |seed| derive_seed(seed, stream)),
            repeatable: seed.is_some(),
            threaded: player.use_thread,
        };
        manager
            .bind()
            .session
            .think(seat, &wish)
            .map(Mind::Thinking)
    }

    /// The move of a script that has one to give, or what is wrong with its answer.
    fn ask_script(
        this: &Gd<Self>,
        manager: &Gd<Manager>,
        seat: Seat,
    ) -> Option<Result<Option<String>, String>> {
        if !this.has_method(HOOK) {
            return Some(Ok(None));
        }
        let (view, moves) = Manager::lend(manager, |session| {
            Some((session.view(seat)?, session.legal_moves(seat)))
        })??;
        let view = view::to_dictionary(&view, &manager.bind().kit);
        let mut player = this.is_instance_valid().then(|| this.clone())?;
        let text = match player.try_call(HOOK, vslice![view, view::texts(moves)]) {
            Ok(answer) => answer.stringify().to_string(),
            Err(error) => return Some(Err(format!("cannot be called: {error}"))),
        };
        if text.is_empty() {
            return Some(Ok(None));
        }
        let checked = manager
            .is_instance_valid()
            .then(|| manager.bind().session.check(seat, &text))?;
        let problem = |_| format!("returned {text}, which is not one of the legal moves");
        Some(checked.map(Some).map_err(problem))
    }

    fn random_delay(&mut self) -> f32 {
        let delay =
            self.min_delay + (self.max_delay - self.min_delay).max(0.0) * self.dice.random::<f32>();
        if delay.is_finite() { delay } else { 0.0 }
    }
}

impl Turn {
    /// The move, once it is decided and the wait is over.
    fn advance(&mut self, seconds: f32) -> Result<Option<Advice>, Fault> {
        self.delay -= seconds;
        if let Mind::Thinking(thought) = &mut self.mind
            && let Some(advice) = thought.poll()
        {
            self.mind = Mind::Decided(advice?);
        }
        Ok(match &self.mind {
            Mind::Decided(advice) if self.delay <= 0.0 => Some(advice.clone()),
            _ => None,
        })
    }
}
