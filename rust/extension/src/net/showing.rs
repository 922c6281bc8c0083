//! Between a session and its manager: views go one way, and the player's moves the other.

use baize_game::Seats;
use baize_net::{Action, Presence, Setting, Status};
use baize_presenter::{RemoteView, Way};
use godot::prelude::*;

use super::NetworkTable;
use super::opening_tables::unplayable;
use crate::game::HostsCards;
use crate::manager::Manager;
use crate::script;

/// What the manager has been given.
#[derive(Default)]
pub struct Showing {
    view: Option<Shown>,
    manager: Option<InstanceId>,
    setting: Option<Setting>,
    pub cards: HostsCards,
    /// A full disk is reported once, not with every move.
    pub save_problem: GString,
}

#[derive(Clone)]
pub enum Shown {
    Tricks(Box<baize_tricks::View>),
    AnyGame(Box<RemoteView>),
}

impl NetworkTable {
    /// Takes the player's move from the manager, and undoes any other change to its match.
    pub(super) fn attend_manager(this: &Gd<Self>) -> Option<()> {
        let (mut handle, mut manager) = (this.clone(), this.bind().manager.get()?);
        let following = manager.bind_mut().following();
        let mut guard = handle.bind_mut();
        let NetworkTable {
            session,
            showing,
            report,
            ..
        } = &mut *guard;
        let (endpoint, report) = (&mut session.as_mut()?.endpoint, report.as_ref()?);
        let goes_on = match &report.score {
            Some(score) => following.is_round_over && !score.over,
            None => {
                let is_full = report
                    .players
                    .iter()
                    .all(|it| it.presence != Presence::Empty);
                report.status == Status::Waiting && is_full
            }
        };
        if following.advances && goes_on {
            endpoint.act(Action::Ready);
        }
        let shown = showing.view.as_ref()?;
        let is_same = showing.manager == Some(manager.instance_id());
        if is_same && following.is_following {
            following
                .request
                .map(|name| endpoint.act(Action::Play(&name)));
            // An AiPlayer that had another seat may have given it up since the last view.
            manager
                .bind_mut()
                .leave_others_to(report.seat, this.instance_id());
            return Some(());
        }
        let (mut shown, setting) = (shown.clone(), showing.setting.clone());
        if let Shown::AnyGame(view) = &mut shown {
            view.way = Way::Elsewhere;
        }
        let cards = showing.cards.clone();
        drop(guard);
        if let Some(setting) = setting {
            Self::adopt(this, setting, Some(cards))?;
        }
        Self::show(this, shown, "")
    }

    pub(super) fn show(this: &Gd<Self>, shown: Shown, title: &str) -> Option<()> {
        let mut handle = this.is_instance_valid().then(|| this.clone())?;
        let last = handle.bind_mut().showing.view.replace(shown.clone());
        let manager = this.bind().manager.get()?;
        handle.bind_mut().showing.manager = Some(manager.instance_id());
        match shown {
            Shown::Tricks(view) => {
                let is_known =
                    matches!(last, Some(Shown::Tricks(last)) if last.rules == view.rules);
                Manager::follow(
                    &manager,
                    *view,
                    (!is_known).then_some(title),
                    this.instance_id(),
                );
            }
            Shown::AnyGame(view) => Manager::follow_view(&manager, *view, this.instance_id()),
        }
        Some(())
    }

    /// Gives the manager the host's game, with the `cards` that the host has described so far.
    pub(super) fn adopt(
        this: &Gd<Self>,
        setting: Setting,
        cards: Option<HostsCards>,
    ) -> Option<()> {
        let (number, who) = (this.bind().session_number, script::describe(this));
        let manager = this.bind().manager.get()?;
        let adopted = Manager::adopt(&manager, &setting, cards);
        Self::still_at(this, number)?;
        match adopted {
            Ok(cards) => {
                let mut handle = this.clone();
                let showing = &mut handle.bind_mut().showing;
                (showing.setting, showing.cards) = (Some(setting), cards);
                Some(())
            }
            Err(problem) => {
                Self::end(this, |_| ())?;
                Self::fail(this, &unplayable(&who, &problem).to_string());
                None
            }
        }
    }

    pub(super) fn clear_table(this: &Gd<Self>) -> Option<()> {
        this.clone().bind_mut().showing.view = None;
        let mut manager = this.bind().manager.get()?;
        manager
            .bind_mut()
            .claim_seats(Seats::NONE, this.instance_id());
        Manager::stop_match(manager);
        Some(())
    }
}
