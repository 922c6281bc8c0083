//! What a `NetworkTable` does with its manager.

use baize_game::{Seat, Seats};
use baize_net::{GameName, Setting};
use baize_presenter::{Phase, RemoteView};
use godot::prelude::*;

use super::Manager;
use super::kit::Kit;
use crate::game::{AnyGame, BaizeGame, HostsCards, describe_error};
use crate::tricks::TrickRules;

/// What a `NetworkTable` reads of its manager each frame.
pub struct Following {
    /// The player's move, for the host.
    pub request: Option<String>,
    /// False once something else has stopped or replaced the host's match.
    pub is_following: bool,
    /// Whether it goes on by itself, and whether it has shown a round to its end.
    pub advances: bool,
    pub is_round_over: bool,
}

impl Manager {
    /// Shows a host's view of a trick game. `title` is given when the rules are new.
    pub fn follow(
        this: &Gd<Self>,
        view: baize_tricks::View,
        title: Option<&str>,
        host: InstanceId,
    ) {
        let mut handle = this.clone();
        let mut manager = handle.bind_mut();
        if let Some(title) = title {
            manager.rules = Some(TrickRules::of(&view.rules, title));
        }
        manager.kit = Kit::Tricks(view.rules);
        manager.sit(Some(view.seat.into()), host);
        drop(manager);
        Self::change(this, |session| session.follow(view).ok());
    }

    /// Shows a view of the game that it has [adopted](Manager::adopt).
    pub fn follow_view(this: &Gd<Self>, shown: RemoteView, host: InstanceId) {
        this.clone().bind_mut().sit(shown.view.seat, host);
        Self::change(this, |session| session.follow_view(shown));
    }

    /// Gives its game a host's options and seats, or says in a sentence why it cannot have them.
    pub fn adopt(
        this: &Gd<Self>,
        setting: &Setting,
        cards: Option<HostsCards>,
    ) -> Result<HostsCards, String> {
        if setting.game.id == GameName::TRICKS {
            let rules = setting.trick_rules()?;
            let mut handle = this.clone();
            let mut manager = handle.bind_mut();
            manager.rules = Some(TrickRules::of(&rules, &setting.game.title));
            manager.kit = Kit::Tricks(rules);
            return Ok(HostsCards::default());
        }
        let own = this.bind().game.clone().ok_or("The manager has no game.")?;
        let game = AnyGame::with_options(&own, setting.seats, &setting.options)?;
        let trial = game.deal(Some(0)).map_err(describe_error)?;
        let (game, seats) = AnyGame::to_resource(&*trial, Some(own)).ok_or("It has no script.")?;
        let cards = cards.unwrap_or_else(|| HostsCards::new(&game, AnyGame::library(&*trial)));
        let mut handle = this.is_instance_valid().then(|| this.clone());
        let mut manager = handle.as_mut().ok_or("The manager is freed.")?.bind_mut();
        let (terms, library) = (trial.terms(), cards.library());
        let old = (manager.game.replace(game), manager.kit.clone());
        (manager.seats, manager.kit) = (seats as i64, Kit::Game { terms, library });
        drop(manager);
        drop(old);
        Ok(cards)
    }

    fn sit(&mut self, seat: Option<Seat>, host: InstanceId) {
        self.viewing_seat = seat.map_or(self.viewing_seat, |seat| seat.index() as i64);
        self.leave_others_to(seat, host);
    }

    /// The host has every seat but this one.
    pub fn leave_others_to(&mut self, seat: Option<Seat>, host: InstanceId) {
        let others = Seats::first(self.kit.seats()).without(Seats::from_iter(seat));
        self.claim_seats(others, host);
    }

    pub fn following(&mut self) -> Following {
        let session = &mut self.session;
        Following {
            request: session.take_request(),
            is_following: session.is_following() || self.is_lent,
            advances: self.auto_advance,
            is_round_over: session.phase() == Phase::RoundOver,
        }
    }

    pub fn trick_rules(&self) -> Option<Gd<TrickRules>> {
        self.rules.clone()
    }

    /// Its game, and that game's seats.
    pub fn chosen_game(&self) -> Option<(Gd<BaizeGame>, i64)> {
        Some((self.game.clone()?, self.seats))
    }
}
