use std::collections::HashMap;

use baize_game::{Card, Change, Face, Layout, Pick, Place, View, Zone, ZoneInfo};

/// One physical card, numbered from 0. The number says nothing about which card it is.
pub type Piece = usize;

/// Finds a piece for a place of a zone, given which pieces are free.
type Choose<'a> = &'a dyn Fn(Zone, usize, &Place, &[bool]) -> Option<Piece>;

/// Where each physical card lies, and which of them show a face.
#[derive(Clone, Debug, Default)]
pub struct Tableau {
    zones: Vec<Heap>,
    pieces: Vec<Token>,
}

#[derive(Clone, Debug)]
struct Heap {
    info: ZoneInfo,
    /// Only slots have gaps.
    places: Vec<Option<Piece>>,
}

#[derive(Clone, Debug, Default)]
struct Token {
    zone: Option<Zone>,
    face: Option<Face>,
    /// The card that it last showed, so that the same piece comes back for the same card.
    last_seen: Option<Card>,
}

impl Tableau {
    /// How many pieces are in use.
    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    /// Every zone.
    pub fn zones(&self) -> impl Iterator<Item = (Zone, &ZoneInfo)> {
        let infos = self.zones.iter().map(|heap| &heap.info);
        (0..).map(Zone).zip(infos)
    }

    /// What zone this is.
    pub fn info(&self, zone: Zone) -> Option<&ZoneInfo> {
        Some(&self.zones.get(zone.index())?.info)
    }

    /// The pieces in a zone, each with its slot or its place in the order.
    pub fn pieces(&self, zone: Zone) -> impl DoubleEndedIterator<Item = (usize, Piece)> + '_ {
        let places = self.zones.get(zone.index()).map_or(&[][..], |h| &h.places);
        let places = places.iter().enumerate();
        places.filter_map(|(place, piece)| Some((place, (*piece)?)))
    }

    /// The card that a piece shows, or `None` while it lies face down.
    pub fn face(&self, piece: Piece) -> Option<&Face> {
        self.pieces.get(piece)?.face.as_ref()
    }

    /// The piece that shows this card.
    pub fn find(&self, card: Card) -> Option<Piece> {
        (0..self.piece_count()).find(|&piece| self.shown_card(piece) == Some(card))
    }

    /// Where a piece lies.
    pub fn zone_of(&self, piece: Piece) -> Option<Zone> {
        self.pieces.get(piece)?.zone
    }

    /// A piece's zone, and its slot or its place in the order there.
    pub(crate) fn slot_of(&self, piece: Piece) -> Option<(Zone, usize)> {
        let zone = self.zone_of(piece)?;
        let (slot, _) = self.pieces(zone).find(|&(_, other)| other == piece)?;
        Some((zone, slot))
    }

    pub(crate) fn shown_card(&self, piece: Piece) -> Option<Card> {
        self.face(piece).map(|face| face.card)
    }

    /// Whether it has exactly the view's zones.
    pub(crate) fn has_zones_of(&self, view: &View) -> bool {
        let infos = self.zones().map(|(_, info)| info);
        infos.eq(view.zones.iter().map(|zone| &zone.info))
    }

    /// Adds the zones that a view has beyond its own.
    pub(crate) fn add_zones_of(&mut self, view: &View) {
        let new = view.zones.iter().skip(self.zones.len());
        self.zones.extend(new.map(|zone| Heap {
            info: zone.info.clone(),
            places: Vec::new(),
        }));
    }

    /// Whether each piece lies in the same zone or slot, and shows the same card.
    pub(crate) fn looks_like(&self, other: &Tableau) -> bool {
        let same_slots = |(zone, info): (Zone, &ZoneInfo)| {
            !info.has_slots() || self.pieces(zone).eq(other.pieces(zone))
        };
        let look = |table: &Tableau, piece| (table.zone_of(piece), table.shown_card(piece));
        self.piece_count() == other.piece_count()
            && self.zones().all(same_slots)
            && (0..self.piece_count()).all(|piece| look(self, piece) == look(other, piece))
    }

    /// Makes a change, and gives the piece that it was about. One that does not fit the table, which
    /// only a broken host sends, does nothing.
    pub(crate) fn apply(&mut self, change: &Change) -> Option<Piece> {
        let (piece, face) = match *change {
            Change::Add(zone, ref face) => {
                self.info(zone)?;
                self.pieces.push(Token::default());
                (self.piece_count() - 1, face)
            }
            Change::Move {
                from,
                pick,
                ref face,
                ..
            }
            | Change::Turn(from, pick, ref face) => (self.pick(from, pick)?, face),
            Change::Pass(ref routes) => {
                let mut packs = Vec::new();
                for &[from, to] in routes {
                    let (Some(_), Some(info)) = (self.info(from), self.info(to)) else {
                        continue;
                    };
                    let slotted = info.has_slots();
                    let pack = self.pieces(from);
                    packs.extend(pack.map(|(slot, piece)| (piece, to, slotted.then_some(slot))));
                    self.zones[from.index()].places.clear();
                }
                for (piece, to, slot) in packs {
                    let is_free = |&slot: &usize| self.pick(to, Pick::At(slot)).is_none();
                    self.put(piece, to, slot.filter(is_free));
                }
                return None;
            }
            Change::Shuffle(zone) => {
                let heap = self.zones.get_mut(zone.index())?;
                let pieces: Vec<Piece> = heap.places.iter().flatten().rev().copied().collect();
                for (place, piece) in heap.places.iter_mut().flatten().zip(pieces) {
                    *place = piece;
                    let token = &mut self.pieces[piece];
                    token.last_seen = token.face.as_ref().map(|face| face.card);
                }
                return None;
            }
            _ => return None,
        };
        self.turn(piece, face.clone());
        match *change {
            Change::Add(zone, _) => self.put(piece, zone, None),
            Change::Move { to, index, .. } => self.put(piece, to, index),
            Change::Turn(zone, _, Some(_)) if self.info(zone)?.layout == Layout::Fan => {
                self.put(piece, zone, None);
            }
            _ => {}
        }
        Some(piece)
    }

    fn pick(&self, zone: Zone, pick: Pick) -> Option<Piece> {
        let mut from_top = self.pieces(zone).rev().map(|(_, piece)| piece);
        match pick {
            Pick::At(place) => *self.zones.get(zone.index())?.places.get(place)?,
            Pick::Card(card) => {
                let is_pile = self.info(zone)?.layout == Layout::Pile;
                from_top.min_by_key(|&piece| match &self.pieces[piece] {
                    Token {
                        face: Some(face), ..
                    } => 4 * u8::from(face.card != card),
                    _ if is_pile => 1,
                    token => token
                        .last_seen
                        .map_or(2, |seen| 1 + 2 * u8::from(seen != card)),
                })
            }
            Pick::Unseen => from_top.find(|&piece| self.face(piece).is_none()),
            _ => from_top.next(),
        }
    }

    fn turn(&mut self, piece: Piece, face: Option<Face>) {
        let token = &mut self.pieces[piece];
        token.last_seen = face.as_ref().map(|face| face.card).or(token.last_seen);
        token.face = face;
    }

    /// Moves a piece to a slot, or into a zone's order. A slot that is taken refuses it. With no
    /// index it goes on top, in the first free slot, or where it belongs in a fan.
    pub(crate) fn put(&mut self, piece: Piece, zone: Zone, index: Option<usize>) {
        let Some(heap) = self.zones.get(zone.index()) else {
            return;
        };
        let (slotted, is_fan) = (heap.info.has_slots(), heap.info.layout == Layout::Fan);
        if slotted && index.is_some_and(|slot| self.pick(zone, Pick::At(slot)).is_some()) {
            return;
        }
        if let Some(from) = self.pieces[piece].zone.replace(zone) {
            let heap = &mut self.zones[from.index()];
            match heap.places.iter().rposition(|&at| at == Some(piece)) {
                Some(slot) if heap.info.has_slots() => heap.places[slot] = None,
                Some(place) => drop(heap.places.remove(place)),
                None => {}
            }
        }
        let order = |piece| self.face(piece).map(|face| (face.hand_order, face.card));
        let sorted = order(piece).filter(|_| is_fan).map(|own| {
            let others = self.pieces(zone).filter_map(|(_, other)| order(other));
            others.filter(|&other| other < own).count()
        });
        let places = &mut self.zones[zone.index()].places;
        let free = || places.iter().position(Option::is_none);
        let index = index.or(sorted).or_else(free).unwrap_or(places.len());
        if slotted {
            places.resize(places.len().max(index + 1), None);
            places[index] = Some(piece);
        } else {
            places.insert(index.min(places.len()), Some(piece));
        }
    }

    /// Returns up to `count` pieces to `home`, top layers first, and says whether there were any.
    pub(crate) fn sweep(&mut self, home: Zone, count: usize) -> bool {
        let dealt = self.zones().filter(|&(zone, _)| zone != home);
        let pieces = dealt.flat_map(|(zone, _)| self.pieces(zone));
        let pieces: Vec<Piece> = pieces.map(|(_, piece)| piece).collect();
        for &piece in pieces.iter().rev().take(count) {
            self.turn(piece, None);
            self.put(piece, home, None);
        }
        !pieces.is_empty() && self.info(home).is_some()
    }

    /// Goes straight to what a view shows, moving as few pieces as it can.
    pub(crate) fn arrange(&mut self, view: &View) {
        let count = view.card_count();
        let mut wanted: Vec<(Zone, usize, &Place, Option<Piece>)> = Vec::new();
        for (zone, shown) in (0..).map(Zone).zip(&view.zones) {
            let places = shown.places.iter().enumerate();
            let places = places.filter(|&(_, place)| *place != Place::Empty);
            wanted.extend(places.map(|(index, place)| (zone, index, place, None)));
        }
        // A card that is in sight counts before one that was.
        let mut pieces: Vec<Piece> = (0..self.piece_count()).collect();
        pieces.sort_by_key(|&piece| self.face(piece).is_some());
        let seen = |piece: Piece| Some((self.pieces[piece].last_seen?, piece));
        let known: HashMap<Card, Piece> = pieces.into_iter().filter_map(seen).collect();

        let mut free = vec![true; count];
        let mut assign = |choose: Choose<'_>| {
            for (zone, index, place, chosen) in wanted.iter_mut().filter(|want| want.3.is_none()) {
                let piece = choose(*zone, *index, place, &free);
                *chosen = piece.filter(|&piece| free.get(piece) == Some(&true));
                chosen.inspect(|&piece| free[piece] = false);
            }
        };
        assign(&|_, _, place, _| known.get(&place.face()?.card).copied());
        assign(&|zone, index, _, _| self.pick(zone, Pick::At(index)));
        assign(&|zone, _, _, free| {
            let mut pieces = self.pieces(zone).map(|(_, piece)| piece);
            let piece = pieces.find(|&piece| free.get(piece) == Some(&true));
            piece.filter(|_| self.info(zone).is_some_and(|info| !info.has_slots()))
        });
        assign(&|_, _, _, free| free.iter().position(|&is_free| is_free));

        self.zones.clear();
        self.add_zones_of(view);
        self.pieces.resize(count, Token::default());
        self.pieces.iter_mut().for_each(|token| token.zone = None);
        for (zone, index, place, piece) in wanted {
            if let Some(piece) = piece {
                self.put(piece, zone, Some(index));
                self.turn(piece, place.face().cloned());
            }
        }
    }
}
