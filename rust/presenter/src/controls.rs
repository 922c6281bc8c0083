//! What people may do with the pieces, and what they mean by it.

use baize_game::{Awaited, Card, Layout, Move, Object, Offer, Offered, Seat, Zone};

use crate::choosing::{Response, can_select, moves_of, offered_slots, slot_of, zones_played_from};
use crate::{Choice, Phase, Piece, Session};

/// Something that a person did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Tapped a piece.
    Tap(Piece),
    /// Tapped it twice.
    DoubleTap(Piece),
    /// Let it go over a zone.
    Drop(Piece, Zone),
    /// Dragged it, and it went home.
    Miss(Piece),
    /// Aimed it at another piece, and let go.
    Aim(Piece, Piece),
    /// Tapped a zone.
    TapZone(Zone),
}

/// What a [`Gesture`] comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    /// This seat makes the move with this name.
    Play(Seat, String),
    /// This seat is to be told why it may not play this card.
    Explain(Seat, Card),
    /// Nothing, or a step towards a move.
    Wait,
}

/// How a piece should look and respond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// A person may touch it.
    pub interactive: bool,
    /// A tap does something with it, and a drag would not.
    pub tap_only: bool,
    /// A tap selects it or aims at it, so there is no second tap to wait for.
    pub toggles: bool,
    /// It is part of a legal move, or of the hint.
    pub glowing: bool,
    /// It may not be played, though others in its hand may.
    pub dimmed: bool,
    /// It has been picked, or the game points it out.
    pub raised: bool,
    /// A tap adds it to a selection, or takes it out.
    pub selectable: bool,
    /// It is one of a selection.
    pub selected: bool,
    /// A drag aims it at its targets.
    pub aims: bool,
}

impl Session {
    /// The offers of the person whom the table waits for.
    pub fn offered(&self) -> &[Offered] {
        let view = self.awaited_person().and(self.presenter.latest.as_ref());
        view.map_or(&[], |view| &view.offers)
    }

    /// That person's buttons.
    pub fn choices(&self) -> Vec<Choice> {
        self.choosing.choices(self.offered(), self.tableau())
    }

    /// The zones that they may tap, and whether each glows: with a hint, only one that it needs.
    pub fn tappable_zones(&self, hint: Option<&str>) -> Vec<(Zone, bool)> {
        let hinted = hint.and_then(|name| self.hinted(name));
        let glows = |zone| match hinted.as_ref().map(|choice| &choice.object) {
            Some(&(Object::Zone(wanted) | Object::Card(_, wanted))) => wanted == zone,
            hinted => hinted.is_none(),
        };
        let zones = self.choosing.zones(self.offered()).into_iter();
        zones.map(|zone| (zone, glows(zone))).collect()
    }

    /// Whether a person may drop a piece on a zone. Like [`Session::respond`], it goes by the match
    /// itself and not by the show.
    pub fn accepts(&self, piece: Piece, zone: Zone) -> bool {
        self.player_of(piece).is_some_and(|(seat, card)| {
            let offers = self.live_offers(seat);
            let mut own = moves_of(&offers, card).into_iter();
            own.any(|(choice, _)| choice.object == Object::Card(card, zone))
        })
    }

    /// Whether a person may aim one piece at another.
    pub fn can_aim(&self, piece: Piece, target: Piece) -> bool {
        let both = self.player_of(piece).zip(self.tableau().shown_card(target));
        both.is_some_and(|((seat, card), target)| {
            let offers = self.live_offers(seat);
            let mut own = moves_of(&offers, card).into_iter();
            own.any(|(choice, _)| choice.object == Object::Target(card, target))
        })
    }

    /// Each piece's look. With a hint, only that move's cards glow.
    pub fn looks(&self, hint: Option<&str>) -> Vec<Look> {
        let (table, offers) = (self.tableau(), self.offered());
        let hinted = hint.and_then(|name| self.hinted(name));
        let hinted_slot = hinted.as_ref().and_then(slot_of);
        let hinted = hinted.map(Offer::Move);
        let slots: Vec<(Zone, usize)> = offered_slots(offers).collect();
        let zones = self.tappable_zones(hint);
        let played_from: Vec<Zone> = zones_played_from(offers, table).collect();
        let look = |piece| {
            let (card, zone) = (table.shown_card(piece), table.zone_of(piece)?);
            let info = table.info(zone)?;
            let is_top = table.pieces(zone).next_back().map(|top| top.1) == Some(piece);
            let tappable = zones.iter().find(|&&(other, _)| other == zone);
            let tappable = tappable.filter(|_| is_top || info.layout != Layout::Pile);
            let own = card.map_or_else(Vec::new, |card| moves_of(offers, card));
            let drags = own
                .iter()
                .any(|own| matches!(own.0.object, Object::Card(..)));
            let is_named = |offer: &Offer| offer.cards().any(|other| Some(other) == card);
            let slot = (!slots.is_empty()).then(|| table.slot_of(piece)).flatten();
            let slot = slot.filter(|slot| slots.contains(slot));
            let is_offered =
                slot.is_some() || offers.iter().any(|offered| is_named(&offered.offer));
            let is_picked = card.is_some_and(|card| self.choosing.picked.contains(&card))
                || (slot.is_some() && slot == self.choosing.picked_slot);
            let is_picked = is_picked && !offers.is_empty();
            let invites =
                slot.is_some() || card.is_some_and(|card| self.choosing.is_inviting(offers, card));
            let is_lit = self.presenter.spotlight.contains(&piece);
            let is_held = info.owner.is_some() && info.owner == self.awaited_person();
            let selectable = card.is_some_and(|card| can_select(offers, &[card]));
            let has_targets = own
                .iter()
                .any(|it| matches!(it.0.object, Object::Target(..)));
            // Once a card has been picked by a tap, the next tap says what for.
            let aims = has_targets && !drags && !selectable && self.choosing.picked.is_empty();
            Some(Look {
                selectable,
                selected: is_picked && selectable,
                aims,
                interactive: is_offered || tappable.is_some() || self.holder(piece).is_some(),
                tap_only: !drags && !aims && (is_offered || tappable.is_some()),
                toggles: (tappable.is_some() && !drags)
                    || (is_offered && !(drags && own.len() == 1))
                    || selectable,
                glowing: is_lit
                    || is_picked
                    || tappable.is_some_and(|&(_, glows)| glows && is_top)
                    || (slot.is_some() && slot == hinted_slot)
                    || hinted.as_ref().map_or(invites, is_named),
                dimmed: is_held
                    && card.is_some()
                    && !is_offered
                    && match self.presenter.resting_phase() {
                        Phase::TakingTurn => {
                            info.layout == Layout::Fan && played_from.contains(&zone)
                        }
                        phase => phase == Phase::Responding,
                    },
                raised: is_picked || is_lit,
            })
        };
        let looks = (0..table.piece_count()).map(look);
        looks.map(Option::unwrap_or_default).collect()
    }

    /// Takes a gesture in. It is judged by the match itself and not by the show, since a quick
    /// player may play a card while the last trick is still being cleared away.
    pub fn respond(&mut self, gesture: Gesture) -> Intent {
        let piece = match gesture {
            Gesture::TapZone(zone) => return self.tap_zone(zone),
            Gesture::Aim(piece, target) => return self.aim(piece, target),
            Gesture::Tap(piece) | Gesture::DoubleTap(piece) => piece,
            Gesture::Drop(piece, _) | Gesture::Miss(piece) => piece,
        };
        let (card, zone) = (
            self.tableau().shown_card(piece),
            self.tableau().zone_of(piece),
        );
        let is_tap = matches!(gesture, Gesture::Tap(_) | Gesture::DoubleTap(_));
        let holder = self.holder(piece);
        let is_named = |offered: &Offered| offered.offer.cards().any(|other| Some(other) == card);
        let just_played = self.choosing.played.take();

        if let Some((seat, card)) = self.player_of(piece) {
            let offers = self.live_offers(seat);
            let is_offered = offers.iter().any(is_named);
            let in_trick = self
                .shown()
                .is_some_and(|view| matches!(view.awaited, Awaited::Lead | Awaited::Answer));
            let response = match gesture {
                Gesture::Miss(_) if is_offered || just_played == Some(card) => return Intent::Wait,
                Gesture::Tap(_) if is_offered && in_trick && !self.plays_on_one_tap => {
                    return Intent::Wait;
                }
                Gesture::Drop(_, zone) => {
                    self.choosing.make(&offers, card, Object::Card(card, zone))
                }
                Gesture::Miss(_) => Response::NotOffered,
                _ => self.choosing.tap(&offers, card),
            };
            match response {
                Response::Play(name) => {
                    self.choosing.played = Some(card);
                    return Intent::Play(seat, name.to_owned());
                }
                Response::Picked => return Intent::Wait,
                Response::NotOffered => {}
            }
        }
        if let Some(intent) = is_tap.then(|| self.tap_slot(piece)).flatten() {
            return intent;
        }
        match zone.filter(|_| is_tap).map(|zone| self.tap_zone(zone)) {
            Some(intent @ Intent::Play(..)) => intent,
            // A drop that is refused is explained when its drag ends.
            _ if matches!(gesture, Gesture::Drop(..)) => Intent::Wait,
            _ => holder
                .zip(card)
                .map_or(Intent::Wait, |(seat, card)| Intent::Explain(seat, card)),
        }
    }

    fn aim(&mut self, piece: Piece, target: Piece) -> Intent {
        let Some(((seat, card), target)) =
            self.player_of(piece).zip(self.tableau().shown_card(target))
        else {
            return Intent::Wait;
        };
        let offers = self.live_offers(seat);
        match self
            .choosing
            .make(&offers, card, Object::Target(card, target))
        {
            Response::Play(name) => {
                self.choosing.played = Some(card);
                Intent::Play(seat, name.to_owned())
            }
            _ => Intent::Wait,
        }
    }

    fn tap_slot(&mut self, piece: Piece) -> Option<Intent> {
        let (seat, slot) = (self.awaited_person()?, self.tableau().slot_of(piece)?);
        let offers = self.offered().to_vec();
        match self.choosing.tap_slot(&offers, slot) {
            Response::Play(name) => Some(Intent::Play(seat, name.to_owned())),
            Response::Picked => Some(Intent::Wait),
            Response::NotOffered => None,
        }
    }

    fn tap_zone(&self, zone: Zone) -> Intent {
        match (
            self.choosing.tap_zone(self.offered(), zone),
            self.awaited_person(),
        ) {
            (Response::Play(name), Some(seat)) => Intent::Play(seat, name.to_owned()),
            _ => Intent::Wait,
        }
    }

    /// A piece's card, and the person who would play it: the one who is offered it, or who holds it.
    fn player_of(&self, piece: Piece) -> Option<(Seat, Card)> {
        let card = self.tableau().shown_card(piece)?;
        let is_named = |offered: &Offered| offered.offer.cards().any(|other| other == card);
        let is_offered = self.offered().iter().any(is_named);
        let viewer = self.awaited_person().filter(|_| is_offered);
        Some((viewer.or_else(|| self.holder(piece))?, card))
    }

    /// The person in whose zone a piece lies face up.
    fn holder(&self, piece: Piece) -> Option<Seat> {
        let table = self.tableau();
        let owner = table
            .face(piece)
            .and(table.info(table.zone_of(piece)?)?.owner);
        owner.filter(|&seat| self.people.contains(seat))
    }

    /// The offered move with this name. Several cards may stand for it, as for a trump.
    fn hinted(&self, name: &str) -> Option<Move> {
        let table = self.tableau();
        let mut named = self
            .offered()
            .iter()
            .filter_map(|offered| match &offered.offer {
                Offer::Move(choice) => (offered.name == name).then(|| choice.clone()),
                Offer::Selection(selection) => {
                    let names: Vec<&str> = name
                        .strip_prefix(&offered.name)?
                        .split_terminator(',')
                        .collect();
                    let faces = selection
                        .cards()
                        .iter()
                        .filter_map(|&card| table.face(table.find(card)?));
                    let picked = faces.filter(|face| names.contains(&face.design.name.as_str()));
                    let picked: Vec<Card> = picked.map(|face| face.card).collect();
                    selection
                        .select(&picked)
                        .filter(|_| picked.len() == names.len())
                }
                _ => None,
            });
        let first = named.next()?;
        let more: Vec<Card> = named.flat_map(|other| other.cards().to_vec()).collect();
        Some(match more.is_empty() {
            true => first,
            false => Move::new(
                first.verb.clone(),
                Object::Cards([first.cards(), &more].concat()),
            ),
        })
    }
}
