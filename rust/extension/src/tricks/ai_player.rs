//! `AiPlayer`: a computer player at one of a manager's seats.

use baize_presenter::Pondering;
use baize_tricks::{self as tricks, Move, Seat, Thinker, View, derive_seed};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::link::Link;
use super::ticker::{Ticker, Ticking};
use super::{Manager, view};
use crate::class::Sane;
use crate::enums::script_enum;
use crate::script;

const HOOK: &str = "_choose_move";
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

/// Plays one seat of a [Manager], seeing only what that seat may see. Remove it and the seat is a person's.
///
/// A script can be its brain: see [method _choose_move].
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct AiPlayer {
    /// The table to play at.
    #[export]
    manager: Link<Manager>,
    /// The seat to play. Seat 0 chooses trump first.
    #[export(range = (0.0, 1.0, 1.0))]
    #[init(val = 1)]
    seat: i64,
    /// `LEVEL_RANDOM` plays any legal move, `LEVEL_CLASSIC` has a few rules of thumb, `LEVEL_COUNTER` remembers the cards, and `LEVEL_EXPERT` searches.
    #[export]
    #[var(get)]
    #[init(val = Level::CLASSIC)]
    level: Level,

    /// The shortest wait before a move. The wait never affects the choice.
    #[export_group(name = "Pace")]
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    min_delay: f32,
    /// The longest wait before a move, unless thinking takes longer.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 1.0)]
    max_delay: f32,
    /// Whether the expert thinks on a worker thread. If not, and wherever there are no threads, it thinks for about a millisecond each frame. The move is the same.
    #[export]
    #[init(val = true)]
    use_thread: bool,

    /// Why it made its last move, as a translated sentence. Only `LEVEL_COUNTER` gives one. Read-only.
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
    Thinking(Pondering),
    Decided(Move, Option<&'static str>),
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
        self.notified(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let unset = self
            .manager
            .get()
            .is_none()
            .then_some("Assign the Manager to play at.");
        let backwards =
            (self.min_delay > self.max_delay).then_some("min_delay is longer than max_delay.");
        view::texts([unset, backwards, self.mistake()].into_iter().flatten())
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
            seated.filter(|(manager, seat)| manager.bind().session.awaited() == Some(*seat))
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
        let seconds = manager.bind().game_seconds();
        let choice = handle
            .bind_mut()
            .turn
            .as_mut()
            .and_then(|turn| turn.advance(seconds));
        if let Some((choice, reason)) = choice.filter(|_| !manager.bind().is_saving()) {
            let reason = reason.map(|sentence| this.tr(sentence)).unwrap_or_default();
            handle.bind_mut().reason = reason;
            Manager::submit(&manager, seat, choice, None);
        }
    }
}

impl AiPlayer {
    fn mistake(&self) -> Option<&'static str> {
        let seat = view::seat(self.seat)
            .is_none()
            .then_some("seat must be 0 or 1.");
        seat.or((!self.level.is_sane()).then_some("level must be one of the LEVEL_ constants."))
    }

    fn take_seat(&mut self) -> Option<(Gd<Manager>, Seat)> {
        let (manager, own_id) = (self.manager.get(), self.base().instance_id());
        let table = manager.as_ref().map(Gd::instance_id);
        if let Some(left) =
            std::mem::replace(&mut self.table, table).filter(|&old| Some(old) != table)
            && let Ok(mut left) = Gd::<Manager>::try_from_instance_id(left)
        {
            left.bind_mut().claim_seat(None, own_id);
        }
        let mut manager = manager?;
        let seat = view::seat(self.seat).filter(|_| self.mistake().is_none());
        let seated = manager.bind_mut().claim_seat(seat, own_id);
        if !std::mem::replace(&mut self.complained, !seated) && !seated {
            let problem = self.mistake().unwrap_or("another node has its seat.");
            godot_error!(
                "{} cannot play: {problem}",
                script::describe(&self.base().clone())
            );
        }
        Some((manager, seat.filter(|_| seated)?))
    }

    /// `None` if a script has freed this node.
    fn start_thinking(this: &Gd<Self>, manager: &Gd<Manager>, seat: Seat) -> Option<Mind> {
        let (view, seed) = (manager.bind().session.view(seat)?, manager.bind().seed());
        let answer = Self::ask_script(this, &view);
        let mut handle = this.is_instance_valid().then(|| this.clone())?;
        let mut player = handle.bind_mut();
        let level = match answer {
            Ok(Some(choice)) => return Some(Mind::Decided(choice, None)),
            Ok(None) => *tricks::Level::ALL.get(usize::try_from(player.level.0).ok()?)?,
            Err(problem) => {
                godot_error!(
                    "{HOOK} of {} {problem}. The classic AI moves instead.",
                    script::describe(this)
                );
                tricks::Level::Classic
            }
        };
        let stream = FIRST_AI_STREAM + seat.index() as u64;
        let seed = seed.map_or_else(|| player.dice.random(), |seed| derive_seed(seed, stream));
        let thinker = Thinker::new(level, &view, seed)?;
        Some(Mind::Thinking(
            match player.use_thread && level == tricks::Level::Expert {
                true => Pondering::threaded(thinker),
                false => Pondering::sliced(thinker),
            },
        ))
    }

    /// The move of a script that has one to give, or what is wrong with its answer.
    fn ask_script(this: &Gd<Self>, view: &View) -> Result<Option<Move>, String> {
        if !this.has_method(HOOK) {
            return Ok(None);
        }
        let arguments = [
            view::to_dictionary(view).to_variant(),
            view::texts(view.legal_moves()).to_variant(),
        ];
        let answer = this
            .clone()
            .try_call(HOOK, &arguments)
            .map_err(|error| format!("cannot be called: {error}"))?;
        let text = answer.stringify().to_string();
        if text.is_empty() {
            return Ok(None);
        }
        let choice = text
            .parse::<Move>()
            .ok()
            .filter(|&choice| view.check(choice).is_ok());
        choice
            .map(Some)
            .ok_or_else(|| format!("returned {text}, which is not one of the legal moves"))
    }

    fn random_delay(&mut self) -> f32 {
        let delay =
            self.min_delay + (self.max_delay - self.min_delay).max(0.0) * self.dice.random::<f32>();
        if delay.is_finite() { delay } else { 0.0 }
    }
}

impl Turn {
    /// The move and its reason, once it is decided and the wait is over.
    fn advance(&mut self, seconds: f32) -> Option<(Move, Option<&'static str>)> {
        self.delay -= seconds;
        if let Mind::Thinking(pondering) = &mut self.mind {
            let decision = pondering.poll()?;
            self.mind = Mind::Decided(decision.choice, decision.reason);
        }
        match self.mind {
            Mind::Decided(choice, reason) if self.delay <= 0.0 => Some((choice, reason)),
            _ => None,
        }
    }
}
