//! The manager's loop: it takes the session's beats, moves the cards and emits the signals.
//!
//! The manager is bound only to read or change its own fields, never while a card moves or a signal
//! is emitted, and any handler may have freed it.

use baize_presenter::{Beat, Cue, Phase, Pondering, Session, Zone};
use baize_tricks::{IllegalMove, Move, Rules, Seat, Trump, TrumpRule};
use godot::prelude::*;

use super::cards::{Look, Picture, to_suit};
use super::ticker::{Ticker, Ticking};
use super::zones::Zones;
use super::{Manager, State, TrickRules, handling, view};
use crate::item::ItemRef;
use crate::{news, pace, script};

/// Seconds that a finished round stays on the table under `auto_advance`.
const ROUND_PAUSE: f32 = 2.5;

/// The expert's advice on the position at one revision of the session.
#[derive(Default)]
pub enum Hint {
    #[default]
    None,
    Coming(Pondering),
    Given(Move),
}

impl Ticking for Manager {
    fn ticker(&mut self) -> &mut Ticker {
        &mut self.ticker
    }

    fn tick(this: &Gd<Self>) {
        if this.can_process() {
            Self::run_frame(this);
        }
    }
}

impl Manager {
    /// Changes the match. This is the one way in for moves, saves and the network: the table catches
    /// up over the next frames, thinking on the old position is dropped, and `match_changed` follows.
    pub fn with_session<R>(this: &Gd<Self>, change: impl FnOnce(&mut Session) -> R) -> R {
        let mut handle = this.clone();
        let mut manager = handle.bind_mut();
        manager.seat_people();
        let before = manager.session.revision();
        let result = change(&mut manager.session);
        if manager.session.revision() != before {
            manager.hint = Hint::None;
            manager.started = true;
            manager.stale = true;
            drop(manager);
            Self::autosave(this);
            emit(this, "match_changed", &[]);
        }
        result
    }

    /// Makes a move, or says why not.
    pub fn submit(this: &Gd<Self>, seat: Seat, choice: Move, card: Option<&ItemRef>) -> bool {
        let result = Self::with_session(this, |session| session.play(seat, choice));
        result
            .inspect_err(|&reason| Self::refuse(this, card, reason))
            .is_ok()
    }

    pub(super) fn refuse(this: &Gd<Self>, card: Option<&ItemRef>, reason: IllegalMove) {
        // Sentences that name a card would be too many to translate.
        let sentence = match reason {
            IllegalMove::MustOvertake(_) => "You must win this trick if you can".to_owned(),
            IllegalMove::NotAvailable(_) => "That is not one of your available cards".to_owned(),
            IllegalMove::TrumpNotOffered(_) => "You cannot choose that trump".to_owned(),
            reason => reason.to_string(),
        };
        let card = card.map_or_else(Variant::nil, ItemRef::to_variant);
        emit(
            this,
            "move_refused",
            &[card, this.tr(&sentence).to_variant()],
        );
    }

    fn run_frame(this: &Gd<Self>) -> Option<()> {
        let mut handle = this.clone();
        if this.bind().is_due_to_start() {
            // The first beat waits a frame, by when every AiPlayer has taken its seat.
            Self::start_match(this.clone());
            return None;
        }
        if this.bind().stalled {
            Self::show_cards(this, false)?;
        }
        let seconds = this.bind().game_seconds();
        handle.bind_mut().seat_people();
        handle.bind_mut().pause -= seconds;
        while this.bind().pause <= 0.0 {
            let Some(beat) = handle.bind_mut().session.next_beat() else {
                handle.bind_mut().pause = 0.0;
                return Self::idle(this);
            };
            handle.bind_mut().hold(beat, seconds.is_infinite());
            Self::perform(this, beat)?;
            // Handlers that answer each turn or match with the next must not keep the frame forever.
            if matches!(beat.cue, Some(Cue::Turn(_) | Cue::MatchOver(_))) {
                break;
            }
        }
        Some(())
    }

    /// This frame's length as the table counts it: infinite if it does not wait at all.
    pub(super) fn game_seconds(&self) -> f32 {
        match self.wait_scale > 0.0 {
            true => self.base().get_process_delta_time() as f32 * pace::speed() / self.wait_scale,
            false => f32::INFINITY,
        }
    }

    fn hold(&mut self, beat: Beat, no_waits: bool) {
        let round_ends = beat.phase == Phase::RoundOver
            && !self
                .session
                .shown()
                .and_then(|view| view.standing)
                .is_some_and(|standing| standing.over);
        let pause = if round_ends && self.auto_advance {
            ROUND_PAUSE
        } else {
            beat.pause
        };
        self.pause = if no_waits { 0.0 } else { self.pause + pause };
    }

    /// What is left to do once the cards have caught up with the match.
    fn idle(this: &Gd<Self>) -> Option<()> {
        if this.bind().auto_advance && this.bind().state == State::ROUND_OVER {
            Self::with_session(this, Session::next_round);
            return None;
        }
        let mut handle = this.clone();
        let advice = match &mut handle.bind_mut().hint {
            Hint::Coming(pondering) => pondering.poll(),
            Hint::None | Hint::Given(_) => None,
        };
        if let Some(advice) = advice {
            handle.bind_mut().hint = Hint::Given(advice.choice);
            Self::show_cards(this, false)?;
            let cards = this.bind().cards.all();
            handling::guide_focus(&cards);
            let chance = advice.chance.unwrap_or(0.5);
            emit(
                this,
                "hint_ready",
                &[
                    view::text(Some(advice.choice)).to_variant(),
                    chance.to_variant(),
                ],
            )?;
        }
        if this.bind().stale {
            Self::show_cards(this, false)?;
        }
        Some(())
    }

    fn perform(this: &Gd<Self>, beat: Beat) -> Option<()> {
        let is_new_table = matches!(beat.cue, Some(Cue::RoundStarted(_) | Cue::Jumped));
        if is_new_table {
            this.clone().bind_mut().adopt_rules();
        }
        // A table that has lost a pool still reports this beat, so that none is skipped.
        let shown = Self::show_cards(this, is_new_table);
        let phase = this
            .is_instance_valid()
            .then(|| this.bind().session.phase())?;
        Self::enter(this, State::of(phase))?;
        let Some(cue) = beat.cue else { return shown };

        let (cards, zones) = (this.bind().cards.clone(), this.bind().zones.clone());
        let card = |piece| {
            cards
                .get(piece)
                .map_or_else(Variant::nil, |card| card.to_variant())
        };
        let pool = |zone: Zone| {
            zones
                .as_ref()
                .and_then(|zones| zones.pool(zone))
                .map_or_else(Variant::nil, |pool| pool.to_variant())
        };
        let number = |seat| view::number(Some(seat)).to_variant();
        match cue {
            Cue::RoundStarted(round) => emit(this, "round_started", &[round.to_variant()]),
            Cue::Dealt(piece, zone) => emit(this, "card_dealt", &[card(piece), pool(zone)]),
            Cue::Revealed(piece) => emit(this, "card_revealed", &[card(piece)]),
            Cue::Turn(seat) => {
                handling::guide_focus(&cards.all());
                emit(this, "turn_started", &[number(seat)])
            }
            Cue::Trump(trump) => emit(this, "trump_chosen", &[to_suit(trump.suit()).to_variant()]),
            Cue::Played(piece, zone) => emit(this, "card_played", &[card(piece), pool(zone)]),
            Cue::TrickWon(seat) => emit(this, "trick_won", &[number(seat)]),
            Cue::HandUnlocked(seat) => emit(this, "hand_unlocked", &[number(seat)]),
            Cue::Jumped => emit(this, "table_reset", &[]),
            Cue::RoundOver(scores) => {
                emit(this, "round_over", &[view::by_seat(scores).to_variant()])
            }
            Cue::MatchOver(scores) => {
                emit(this, "match_over", &[view::by_seat(scores).to_variant()])
            }
        }?;
        shown
    }

    pub(super) fn enter(this: &Gd<Self>, state: State) -> Option<()> {
        let mut handle = this.is_instance_valid().then(|| this.clone())?;
        let from = std::mem::replace(&mut handle.bind_mut().state, state);
        match from == state {
            true => Some(()),
            false => emit(
                this,
                "state_changed",
                &[from.to_variant(), state.to_variant()],
            ),
        }
    }

    /// A match from a save or a host brings rules of its own.
    fn adopt_rules(&mut self) {
        let in_play = self.session.shown().map(|view| view.rules);
        if std::mem::replace(&mut self.rules_in_play, in_play) != in_play
            && let Some(rules) = in_play.filter(|&rules| self.chosen_rules() != Ok(rules))
        {
            self.rules = Some(TrickRules::of(&rules, ""));
        }
    }

    /// Brings the nodes in line with the session. `None` if the show cannot go on.
    fn show_cards(this: &Gd<Self>, tidy: bool) -> Option<()> {
        let picture = this.bind().picture(tidy)?;
        let zones = Self::find_zones(this, &picture.rules)?;
        let cards = this.bind().cards.clone();
        this.clone().bind_mut().stale = false;
        if cards.provide(this, &picture.rules) > 0 && this.is_instance_valid() {
            godot_error!(
                "A card of {} was freed during the match. A new one takes its place.",
                script::describe(this)
            );
        }
        news::change(|| {
            if tidy {
                zones.shape_grids();
            }
            cards.show(&picture, &zones);
        });
        this.is_instance_valid().then_some(())
    }

    fn find_zones(this: &Gd<Self>, rules: &Rules) -> Option<Zones> {
        let mut handle = this.clone();
        let found = Zones::of(&this.bind(), rules);
        let was_stalled = std::mem::replace(&mut handle.bind_mut().stalled, found.is_err());
        if let Err(problems) = &found
            && !was_stalled
        {
            godot_error!(
                "{} waits for its table to be mended. {}",
                script::describe(this),
                problems.join(" ")
            );
        }
        let zones = found.ok()?;
        let old = handle.bind_mut().zones.replace(zones.clone());
        if old.as_ref() != Some(&zones) {
            handling::take_charge(this, old.as_ref(), Some(&zones));
            news::change(|| zones.shape_grids());
        }
        this.is_instance_valid().then_some(zones)
    }

    fn picture(&self, tidy: bool) -> Option<Picture> {
        let session = &self.session;
        let rules = session.shown()?.rules;
        let offered = session.offered();
        let hint = match self.hint {
            Hint::Given(choice) => Some(choice),
            Hint::None | Hint::Coming(_) => None,
        };
        let look = |piece| {
            let Some((seat, choice)) = session.meaning(piece) else {
                return Look::default();
            };
            let legal = offered.contains(&choice);
            Look {
                theirs: true,
                glowing: legal && hint.is_none_or(|hint| hint == choice),
                dimmed: !legal
                    && session.phase() == Phase::Responding
                    && session.awaited() == Some(seat),
            }
        };
        let by_marker = |choice: &Move| match *choice {
            Move::Trump(Trump::Suit(_)) if rules.trump_rule == TrumpRule::Candidates => None,
            Move::Trump(trump) => Some(trump),
            _ => None,
        };
        Some(Picture {
            rules,
            tableau: session.hopeful_tableau(),
            looks: (0..session.tableau().piece_count()).map(look).collect(),
            trump: session.trump(),
            choices: offered.iter().filter_map(by_marker).collect(),
            hint,
            dim: self.unplayable_color,
            tidy,
        })
    }
}

/// `None` if the manager has been freed, before or by a handler.
fn emit(this: &Gd<Manager>, signal: &str, arguments: &[Variant]) -> Option<()> {
    this.is_instance_valid()
        .then(|| this.clone().emit_signal(signal, arguments))?;
    this.is_instance_valid().then_some(())
}
