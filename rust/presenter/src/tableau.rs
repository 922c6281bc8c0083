use baize_tricks::{Card, Face, View};

use crate::{Zone, picture};

/// One physical card, numbered from 0. The number says nothing about which card it is.
pub type Piece = usize;

/// The place after the last in a zone that is not a grid.
pub(crate) const ON_TOP: usize = usize::MAX;

/// Where each physical card lies, and which of them show a face.
#[derive(Clone, Debug, Default)]
pub struct Tableau {
    /// Only grids have gaps.
    zones: [Vec<Option<Piece>>; Zone::ALL.len()],
    looks: Vec<Look>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Look {
    /// The face that it last showed, so that the same piece comes back for the same card.
    last_seen: Option<Card>,
    face_up: bool,
}

impl Tableau {
    /// How many pieces are in use.
    pub fn piece_count(&self) -> usize {
        self.looks.len()
    }

    /// The pieces in a zone, each with its slot or its place in the order.
    pub fn pieces(&self, zone: Zone) -> impl Iterator<Item = (usize, Piece)> + '_ {
        let places = self.zones[zone.index()].iter().enumerate();
        places.filter_map(|(place, piece)| Some((place, (*piece)?)))
    }

    /// The card that a piece shows, or `None` while it lies face down.
    pub fn face(&self, piece: Piece) -> Option<Card> {
        let look = self.looks.get(piece)?;
        look.last_seen.filter(|_| look.face_up)
    }

    /// The piece that shows this card.
    pub fn find(&self, card: Card) -> Option<Piece> {
        (0..self.piece_count()).find(|&piece| self.face(piece) == Some(card))
    }

    /// The zone of a piece, and its place there.
    pub fn locate(&self, piece: Piece) -> Option<(Zone, usize)> {
        Zone::ALL.into_iter().find_map(|zone| {
            let (place, _) = self.pieces(zone).find(|&(_, other)| other == piece)?;
            Some((zone, place))
        })
    }

    /// A deck of `count` pieces that nobody knows.
    pub(crate) fn gathered(count: usize) -> Tableau {
        let mut tableau = Tableau {
            looks: vec![Look::default(); count],
            ..Tableau::default()
        };
        tableau.zones[Zone::Deck.index()] = (0..count).map(Some).collect();
        tableau
    }

    /// Whether the same pieces lie in the same places, showing the same faces.
    pub(crate) fn looks_like(&self, other: &Tableau) -> bool {
        let same_places = |zone| self.pieces(zone).eq(other.pieces(zone));
        Zone::ALL.into_iter().all(same_places)
            && (0..self.piece_count()).all(|piece| self.face(piece) == other.face(piece))
    }

    pub(crate) fn at(&self, zone: Zone, place: usize) -> Option<Piece> {
        *self.zones[zone.index()].get(place)?
    }

    pub(crate) fn top(&self, zone: Zone) -> Option<Piece> {
        *self.zones[zone.index()].last()?
    }

    /// The piece in a zone that is best taken for `card`: the one known to be it, or an unknown one.
    pub(crate) fn stand_in(&self, zone: Zone, card: Card) -> Option<Piece> {
        let pieces = self.pieces(zone).map(|(_, piece)| piece);
        pieces.min_by_key(|&piece| {
            let seen = self.looks[piece].last_seen;
            (seen != Some(card), seen.is_some())
        })
    }

    /// Turns a piece up as `card`, or down for `None`.
    pub(crate) fn turn(&mut self, piece: Piece, card: Option<Card>) {
        let look = &mut self.looks[piece];
        look.face_up = card.is_some();
        look.last_seen = card.or(look.last_seen);
    }

    /// Moves a piece to a slot of a grid, or into another zone's order.
    /// A slot that is taken refuses it.
    pub(crate) fn put(&mut self, piece: Piece, zone: Zone, place: usize) {
        if zone.is_grid() && self.at(zone, place).is_some() {
            return;
        }
        match self.locate(piece) {
            Some((from, slot)) if from.is_grid() => self.zones[from.index()][slot] = None,
            Some((from, index)) => drop(self.zones[from.index()].remove(index)),
            None => {}
        }
        let places = &mut self.zones[zone.index()];
        if zone.is_grid() {
            places.resize(places.len().max(place + 1), None);
            places[place] = Some(piece);
        } else {
            places.insert(place.min(places.len()), Some(piece));
        }
    }

    /// Returns up to `count` pieces to the deck, top layers first, and says whether there were any.
    pub(crate) fn sweep(&mut self, count: usize) -> bool {
        let dealt = Zone::ALL.into_iter().filter(|&zone| zone != Zone::Deck);
        let pieces: Vec<Piece> = dealt
            .flat_map(|zone| self.pieces(zone))
            .map(|(_, piece)| piece)
            .collect();
        for &piece in pieces.iter().rev().take(count) {
            self.put(piece, Zone::Deck, ON_TOP);
            self.turn(piece, None);
        }
        !pieces.is_empty()
    }

    /// Goes straight to what a view shows, moving as few pieces as it can.
    pub(crate) fn arrange(&mut self, view: &View) {
        let count = view.rules.deck.len();
        if count != self.piece_count() {
            *self = Tableau::gathered(count);
        }
        let mut wanted: Vec<(Zone, usize, Face, Option<Piece>)> = Vec::new();
        for zone in Zone::ALL {
            let faces = picture::faces(view, zone).into_iter().enumerate();
            let faces = faces.filter(|&(_, face)| face != Face::Empty);
            wanted.extend(faces.map(|(place, face)| (zone, place, face, None)));
        }

        let homes: Vec<_> = (0..count).map(|piece| self.locate(piece)).collect();
        let mut free = vec![true; count];
        let mut assign = |suits: &dyn Fn(Piece, Zone, usize, Face) -> bool| {
            for (zone, place, face, chosen) in wanted.iter_mut().filter(|want| want.3.is_none()) {
                *chosen = (0..count).find(|&p| free[p] && suits(p, *zone, *place, *face));
                chosen.inspect(|&piece| free[piece] = false);
            }
        };
        assign(&|piece, _, _, face| self.looks[piece].last_seen.map(Face::Up) == Some(face));
        assign(&|piece, zone, place, _| homes[piece] == Some((zone, place)));
        assign(&|piece, zone, _, _| !zone.is_grid() && homes[piece].is_some_and(|h| h.0 == zone));
        assign(&|_, _, _, _| true);

        self.zones = Default::default();
        // Only a nonsense view leaves pieces over, or wants more than there are.
        for piece in (0..count).filter(|&piece| free[piece]) {
            self.put(piece, Zone::Deck, 0);
            self.turn(piece, None);
        }
        for (zone, place, face, piece) in wanted {
            if let Some(piece) = piece {
                self.put(piece, zone, place);
                self.turn(piece, face.card());
            }
        }
    }
}
