//! `GameInventor`: the generator, off the frame.

use baize_presenter::BackgroundTask;
use baize_tricks::{Invention, Inventor};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::TrickRules;
use crate::ticker::{Ticker, Ticking};

/// Invents a trick game that is fair, rarely drawn, full of choices, and won by skill.
///
/// It tests rules by self-play for a second or so, and never holds up a frame. Each game has a name and a short code, which means the same game to [method TrickRules.from_code] in every version.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(tool, init, base = Node))]
#[cfg_attr(feature = "prefixed", class(tool, init, base = Node, rename = BaizeGameInventor))]
pub struct GameInventor {
    /// Whether it works on a worker thread. If not, and wherever there are no threads, it works for a few milliseconds each frame. The game is the same.
    #[export]
    #[init(val = true)]
    use_thread: bool,

    search: Option<BackgroundTask<Invention>>,
    ticker: Ticker,
    base: Base<Node>,
}

#[godot_api]
impl GameInventor {
    /// A guess at how far the search has got, from 0 to 1, every frame until it ends.
    #[signal]
    fn progressed(fraction: f32);

    /// The search found a game. Its name is the `title` of `rules`.
    ///
    /// `figures` are shares from 0 to 1: `first_seat` and `first_seat_skilled` (the first seat's score between classic and between skilled AIs), `draws`, `choice` (turns with more than one legal move) and `skill` (the score of search against random play).
    #[signal]
    fn invented(rules: Gd<TrickRules>, code: GString, figures: VarDictionary);

    /// Starts a search, in place of any other. A seed from 0 up gives the game that `baize invent` gives for it, and -1 a different one each time.
    #[func]
    fn start(&mut self, #[opt(default = -1)] seed: i64) {
        let inventor = Inventor::new(
            seed.try_into()
                .unwrap_or_else(|_| Pcg32::from_os_rng().random()),
        );
        self.search = Some(match self.use_thread {
            true => BackgroundTask::threaded(|| inventor),
            false => BackgroundTask::sliced(inventor),
        });
    }

    /// Ends the search without a game. Leaving the tree does so too.
    #[func]
    fn cancel(&mut self) {
        self.search = None;
    }

    /// Whether a search is under way.
    #[func]
    fn is_running(&self) -> bool {
        self.search.is_some()
    }
}

#[godot_api]
impl INode for GameInventor {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::EXIT_TREE {
            self.cancel();
        }
        self.notified(what);
    }
}

impl Ticking for GameInventor {
    fn ticker(&mut self) -> &mut Ticker {
        &mut self.ticker
    }

    fn tick(this: &Gd<Self>) {
        let mut this = this.clone();
        let news = this
            .bind_mut()
            .search
            .as_mut()
            .map(|search| (search.poll(), search.progress()));
        match news {
            None => {}
            Some((None, progress)) => drop(this.emit_signal("progressed", vslice![progress])),
            Some((Some(Invention { code, rating, .. }), _)) => {
                this.bind_mut().cancel();
                let figures = vdict! {
                    "first_seat" => rating.first_seat.value,
                    "first_seat_skilled" => rating.first_seat_skilled.value,
                    "draws" => rating.draws.value,
                    "choice" => rating.choice.value,
                    "skill" => rating.skill.value,
                };
                this.emit_signal(
                    "invented",
                    vslice![TrickRules::of_code(code), code.to_string(), figures],
                );
            }
        }
    }
}
