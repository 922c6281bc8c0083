//! What a guest checks of a view before it lets a table draw it. It has no deal to check it against.

use baize_game::{Change, Event, Face, Happening, Pick, Place, Seat, Seats, Table, View, Zone};

const MOST_PLACES: usize = 16 * Table::MOST_CARDS;
const MOST_ROUNDS: usize = 1_000;

/// Whether a table of so many seats could hold this view.
pub(super) fn fits(view: &View, seats: usize) -> bool {
    let is_seat = |seat: Seat| seat.index() < seats;
    let is_zone = |zone: Zone| zone.index() < view.zones.len();
    let is_place = |place: usize| place < Table::MOST_CARDS;
    let is_pick = |pick: Pick| !matches!(pick, Pick::At(place) if !is_place(place));
    let changes = || view.events.iter().flat_map(|event| &event.changes);
    let fits_change = |change: &Change| match *change {
        Change::Add(zone, _) | Change::Shuffle(zone) => is_zone(zone),
        Change::Move {
            from,
            pick,
            to,
            index,
            ..
        } => is_zone(from) && is_zone(to) && is_pick(pick) && index.is_none_or(is_place),
        Change::Turn(zone, pick, _) => is_zone(zone) && is_pick(pick),
        Change::Pass(ref routes) => routes.iter().flatten().copied().all(is_zone),
        _ => false,
    };
    let fits_event = |event: &Event| match event.happening {
        Happening::Acted(seat, ..) | Happening::PickedUp(seat) | Happening::TrickWon(seat) => {
            is_seat(seat)
        }
        _ => true,
    };
    let places = view.zones.iter().map(|zone| zone.places.len());
    let added = changes().filter(|change| matches!(change, Change::Add(..)));
    let named = view.to_move.with(view.standing.winners);
    view.zones.len() <= Table::MOST_ZONES
        && places.sum::<usize>() <= MOST_PLACES
        && view.card_count().max(added.count()) <= Table::MOST_CARDS
        && (view.zones.iter()).all(|zone| zone.info.owner.is_none_or(is_seat))
        && [view.scores.len(), view.standing.totals.len()] == [seats; 2]
        && view.standing.round < MOST_ROUNDS
        && named.without(Seats::first(seats)).is_empty()
        && view.events.iter().all(fits_event)
        && changes().all(fits_change)
}

/// Every face that a view has, on the table or in its events.
pub(super) fn faces(view: &View) -> impl Iterator<Item = &Face> {
    let lying = view.zones.iter().flat_map(|zone| &zone.places);
    let changes = view.events.iter().flat_map(|event| &event.changes);
    let moving = changes.filter_map(|change| match change {
        Change::Add(_, face) | Change::Move { face, .. } | Change::Turn(.., face) => face.as_ref(),
        _ => None,
    });
    lying.filter_map(Place::face).chain(moving)
}
