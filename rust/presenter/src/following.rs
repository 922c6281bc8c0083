//! A session whose match is decided by a host elsewhere.

use baize_game::{Object, Offer, Seats};
use baize_tricks::{self as tricks, RulesError, TrickZone};

use crate::presenter::Way;
use crate::remote::{Remote, StandIn, Viewer};
use crate::session::Source;
use crate::tricks::Follower;
use crate::{RemoteView, Session, Tableau};

impl Session {
    /// Shows a trick game's view from a host elsewhere. From then on [`Session::play`] only makes a
    /// request, which the next view answers.
    pub fn follow(&mut self, view: tricks::View) -> Result<(), RulesError> {
        view.rules.validate()?;
        (self.home, self.viewer) = (view.seat.into(), view.seat.into());
        let since = match self.remote().map(|remote| &remote.stand_in) {
            Some(StandIn::Tricks(last)) if last.leads_to(&view) => Some(last.view.history.len()),
            Some(StandIn::Tricks(last)) if last.view.rules == view.rules => None,
            _ => {
                self.presenter.cut();
                None
            }
        };
        let way = match (since, view.history.is_empty()) {
            (Some(_), _) => Way::Next,
            (None, true) => Way::Opening,
            (None, false) => Way::Elsewhere,
        };
        let stand_in = StandIn::Tricks(Follower {
            view,
            since,
            request: None,
        });
        let unsent = None;
        self.source = Source::Remote(Box::new(Remote { stand_in, unsent }));
        self.changed(way, Seats::ALL);
        Ok(())
    }

    /// The same for any game. A request stands while other seats move in the same turn.
    pub fn follow_view(&mut self, shown: RemoteView) {
        if let Some(seat) = shown.view.seat {
            (self.home, self.viewer) = (seat, seat);
        }
        let (last, unsent) = match std::mem::replace(&mut self.source, Source::Nobody) {
            Source::Remote(remote) => match remote.stand_in {
                StandIn::AnyGame(last) => (Some(last), remote.unsent),
                StandIn::Tricks(_) => (None, None),
            },
            Source::Nobody | Source::Local(_) => (None, None),
        };
        if last.is_none() {
            self.presenter.cut();
        }
        let way = match self.presenter.is_far_behind() {
            true => Way::Elsewhere,
            false => shown.way,
        };
        let same_turn = last.filter(|last| shown.turn.is_some() && last.shown.turn == shown.turn);
        let moved = match same_turn {
            Some(_) => Seats::ALL.without(self.viewer),
            None => Seats::ALL,
        };
        let request = same_turn.and_then(|last| last.request);
        let request = request.filter(|_| !shown.refuses_request);
        let unsent = unsent.filter(|_| request.is_some());
        let stand_in = StandIn::AnyGame(Viewer { shown, request });
        self.source = Source::Remote(Box::new(Remote { stand_in, unsent }));
        self.changed(way, moved);
    }

    /// Whether a host elsewhere decides the match.
    pub fn is_following(&self) -> bool {
        self.remote().is_some()
    }

    /// The name of a move to send to the host, once.
    pub fn take_request(&mut self) -> Option<String> {
        match &mut self.source {
            Source::Remote(remote) => remote.unsent.take(),
            Source::Nobody | Source::Local(_) => None,
        }
    }

    /// Where the cards lie, with one that waits for a host's answer already where it was played.
    pub fn hopeful_tableau(&self) -> Tableau {
        let mut tableau = self.tableau().clone();
        let remote = self.remote().filter(|_| self.presenter.is_caught_up());
        let played = remote.and_then(|remote| match &remote.stand_in {
            StandIn::Tricks(own) => Some((own.request?.card()?.into(), TrickZone::Trick.zone())),
            StandIn::AnyGame(Viewer { shown, request }) => {
                let mut offers = shown.view.offers.iter();
                match &offers.find(|it| Some(&it.name) == request.as_ref())?.offer {
                    Offer::Move(choice) => match choice.object {
                        Object::Card(card, zone) => Some((card, zone)),
                        _ => None,
                    },
                    _ => None,
                }
            }
        });
        if let Some((card, zone)) = played
            && let Some(piece) = tableau.find(card)
        {
            tableau.put(piece, zone, None);
        }
        tableau
    }

    fn remote(&self) -> Option<&Remote> {
        match &self.source {
            Source::Remote(remote) => Some(remote),
            Source::Nobody | Source::Local(_) => None,
        }
    }
}
