use baize_table::{Change, Dragging, Event, ItemId, Key, Phase, PoolId, Source, Thing};
use glam::Vec2;

use crate::table::Table;
use crate::world::{CARD, Rect, VIEW};

const FROM: Vec2 = Vec2::new(150.0, 170.0);
const TO: Vec2 = Vec2::new(750.0, 170.0);

/// A stack of two at `FROM` with its top, and an empty one at `TO`.
fn two_stacks() -> (Table, ItemId, PoolId) {
    let table = Table::default();
    let from = table.world.add_pool(FROM - CARD / 2.0, 2);
    let to = table.world.add_pool(TO - CARD / 2.0, 0);
    let top = table.world.items_of(from)[1];
    (table, top, to)
}

/// Whether the top gets to the other stack by a drop, a fling, the keys and a screen reader.
fn arrivals(prepare: impl Fn(&Table, PoolId)) -> [bool; 4] {
    let ways: [fn(&mut Table, ItemId, PoolId); 4] = [
        |table, _, _| {
            table.carry(FROM, TO);
            table.release(TO);
        },
        |table, _, _| {
            table.press(Source::Mouse, FROM, false);
            table.frames(1);
            table.release(FROM + Vec2::X * 60.0);
        },
        |table, _, _| table.keys(&[Key::Step(Vec2::X), Key::Accept, Key::Accept]),
        |table, top, to| {
            table.send(Event::Activated(Thing::Item(top)));
            table.send(Event::Activated(Thing::Pool(to)));
        },
    ];
    ways.map(|way| {
        let (mut table, top, to) = two_stacks();
        prepare(&table, to);
        way(&mut table, top, to);
        assert!(table.held.is_empty());
        table.world.items_of(to) == [top]
    })
}

#[test]
fn every_way_of_playing_agrees_on_what_is_in_reach() {
    let panel = |rect: Rect, z: i32| {
        arrivals(move |table, _| table.world.panels.borrow_mut().push((rect, z)))
    };
    let over_target = Rect(TO - CARD, CARD * 2.0);
    assert_eq!(panel(over_target, -1), [true; 4]);
    assert_eq!(panel(over_target, 0), [false; 4]);
    assert_eq!(panel(Rect(FROM - CARD, CARD * 2.0), 0), [false; 4]);
    assert_eq!(panel(Rect(Vec2::ZERO, VIEW), 0), [false; 4]);
    assert_eq!(panel(Rect(TO + 10.0, CARD), 0), [true; 4], "a corner");
    let clip = |clip: Rect| arrivals(|it, to| it.world.edit_pool(to, |to| to.clip = Some(clip)));
    assert_eq!(clip(Rect(TO + CARD, CARD)), [false; 4]);
    assert_eq!(clip(Rect(TO + 10.0, CARD)), [true; 4]);
}

#[test]
fn a_drag_ends_when_its_item_is_buried() {
    for frames in [0, 1] {
        let (mut table, top, to) = two_stacks();
        table.carry(FROM, TO);
        table.world.add_item(table.world.get(top).unwrap().pool);
        table.frames(frames);
        assert_eq!(table.held.is_empty(), frames == 1);
        table.release(TO);
        assert_eq!(table.world.items_of(to), []);
    }
}

#[test]
fn the_item_that_is_drawn_on_top_takes_the_press() {
    let (mut table, top, _) = two_stacks();
    let later = table.world.add_pool(FROM - CARD / 2.0, 1);
    for (z, expected) in [(0, table.world.items_of(later)[0]), (-1, top)] {
        table.world.edit_pool(later, |pool| pool.z = z);
        table.press(Source::Mouse, FROM, false);
        assert_eq!(table.model.held_by(Source::Mouse).unwrap().0, expected);
    }
}

#[test]
fn taps_pair_up_only_where_a_double_tap_means_something() {
    let taps = |window: f32, frames_apart: usize, second: bool| {
        let (mut table, top, _) = two_stacks();
        table.world.edit(top, |it| it.double_tap_window = window);
        for (second, wait) in [(false, frames_apart), (second, 30)] {
            table.press(Source::Mouse, FROM, second);
            table.release(FROM);
            table.frames(wait);
        }
        [Change::Tapped(top), Change::DoubleTapped(top)]
            .map(|kind| table.heard.iter().filter(|&it| *it == kind).count())
    };
    assert_eq!(taps(0.0, 5, true), [2, 0]);
    assert_eq!(taps(0.3, 5, false), [0, 1]);
    assert_eq!(taps(0.3, 27, false), [2, 0]);
    assert_eq!(taps(0.3, 27, true), [1, 1]);
}

#[test]
fn the_hover_moves_on_under_a_still_mouse() {
    let (mut table, top, to) = two_stacks();
    let under = table.world.items_of(table.world.get(top).unwrap().pool)[0];
    table.send(Event::Pointer(Source::Mouse, Phase::Moved, FROM));
    table.frames(1);
    assert_eq!(table.hovered, Some(top));
    table.world.put(&[top], to, 0);
    table.frames(1);
    assert_eq!(table.hovered, Some(under));
    table.send(Event::MouseLeft);
    table.frames(1);
    assert_eq!(table.hovered, None);
}

#[test]
fn an_aim_names_only_a_target_that_shows() {
    let aims = |cover: fn(&Table, PoolId)| {
        let ways: [fn(&mut Table, ItemId); 2] = [
            |table, _| {
                table.carry(FROM, TO);
                table.release(TO);
            },
            |table, top| {
                table.world.focus.set(Some(Thing::Item(top)));
                table.keys(&[Key::Accept, Key::Accept]);
            },
        ];
        ways.map(|way| {
            let (mut table, top, to) = two_stacks();
            let target = table.world.add_item(to);
            table.world.edit(target, |it| it.is_target = true);
            (table.world).edit(top, |it| it.dragging = Dragging::AimsAtThings);
            cover(&table, to);
            way(&mut table, top);
            assert!(table.held.is_empty() && !table.world.items_of(to).contains(&top));
            (table.heard).contains(&Change::Aimed(top, Thing::Item(target)))
        })
    };
    assert_eq!(aims(|_, _| ()), [true; 2]);
    let panel =
        |it: &Table, _| (it.world.panels.borrow_mut()).push((Rect(TO - CARD, CARD * 2.0), 0));
    assert_eq!(aims(panel), [false; 2]);
    assert!(
        !aims(|it, to| _ = it.world.add_item(to))[0],
        "under an item"
    );
}

#[test]
fn a_finger_slides_along_a_hand_and_pulls_one_out() {
    let mut table = Table::default();
    let hand = table.world.add_pool(FROM - CARD / 2.0, 4);
    (table.world).edit_pool(hand, |it| (it.spacing, it.is_browsed) = (30.0, true));
    let (items, finger) = (table.world.items_of(hand), Source::Finger(0));
    let start = FROM - Vec2::X * 40.0;
    table.press(finger, start, false);
    for (way, item, is_dragged) in [
        ((35.0, 0.0), 1, false),
        ((65.0, -10.0), 2, false),
        ((95.0, -30.0), 2, false),
        ((95.0, -60.0), 2, true),
    ] {
        table.send(Event::Pointer(
            finger,
            Phase::Moved,
            start + Vec2::from(way),
        ));
        table.frames(1);
        assert_eq!(table.model.held_by(finger).unwrap().0, items[item]);
        assert_eq!(table.dragged.contains(&items[item]), is_dragged);
        assert_eq!(table.noticed, Some(items[item]).filter(|_| !is_dragged));
    }
}
