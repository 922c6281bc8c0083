//! Random input on a table that changes at random, even while its rules are being asked.
//!
//! `BAIZE_MONKEY_STEPS` and `BAIZE_MONKEY_SEED` ask for a longer or another run.

use baize_table::{Change, Dragging, Event, Handling, ItemId, Key, Phase, Scene, Source, Thing};
use glam::Vec2;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::table::Table;
use crate::world::{CARD, Mischief, Rect, VIEW, World};

const POINTERS: [Source; 3] = [Source::Mouse, Source::Finger(0), Source::Finger(1)];
const KEYS: [Key; 9] = [
    Key::Step(Vec2::X),
    Key::Step(Vec2::NEG_X),
    Key::Step(Vec2::Y),
    Key::Accept,
    Key::Accept,
    Key::ShiftAccept,
    Key::PickUp,
    Key::Cancel,
    Key::Tab,
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a whole number"))
}

fn anywhere(random: &mut Pcg64) -> Vec2 {
    Vec2::new(random.random(), random.random()) * (VIEW + 40.0) - 20.0
}

fn any_item(world: &World, random: &mut Pcg64) -> ItemId {
    let items: Vec<ItemId> = world.items.borrow().keys().copied().collect();
    *items.choose(random).unwrap()
}

fn replenish(world: &World, random: &mut Pcg64) {
    while world.pools().len() < 6 {
        let pool = world.add_pool(anywhere(random) * 0.8, 0);
        world.edit_pool(pool, |pool| {
            pool.spacing = *[0.0, 30.0].choose(random).unwrap();
            pool.rect.1 = CARD + Vec2::X * pool.spacing * 5.0;
            pool.reorderable = random.random();
            pool.is_browsed = pool.spacing > 0.0 && random.random();
            pool.gives_runs = pool.spacing > 0.0 && random.random();
            pool.accepts = random.random_bool(0.8);
        });
    }
    while world.items.borrow().len() < 20 {
        let item = world.add_item(*world.pools().choose(random).unwrap());
        world.edit(item, |item| {
            item.dragging = match random.random_range(0..10) {
                0 => Dragging::AimsAtPools,
                1 => Dragging::AimsAtThings,
                _ => Dragging::Moves,
            };
            item.selects = random.random_bool(0.1);
            item.is_target = random.random();
            item.double_tap_window = *[0.0, 0.3].choose(random).unwrap();
        });
    }
}

/// With `in_a_rule` it leaves what shows alone, so that a drop can be checked against that.
fn meddling(world: &World, in_a_rule: bool, random: &mut Pcg64) -> Mischief {
    let (item, pool) = (
        any_item(world, random),
        *world.pools().choose(random).unwrap(),
    );
    let rect = Rect(anywhere(random) / 2.0, anywhere(random).abs() + 1.0);
    let (mostly, z) = (random.random_bool(0.8), random.random_range(-1..=1));
    let deed = random.random_range(0..if in_a_rule { 5 } else { 10 });
    Box::new(move |world| match deed {
        0 => world.free(item),
        1 => world.put(&[item], pool, if mostly { usize::MAX } else { 0 }),
        2 => world.edit(item, |item| item.interactive = mostly),
        3 if !mostly => world.free_pool(pool),
        3 | 4 => world.edit(item, |item| item.handling = Handling::Idle),
        5 => world.edit_pool(pool, |pool| pool.visible = mostly),
        6 => world.edit_pool(pool, |pool| pool.rect.0 = rect.0 * 1.6),
        7 => world.edit_pool(pool, |pool| pool.z = z),
        8 => world.edit_pool(pool, |pool| pool.clip = (!mostly).then_some(rect)),
        _ => {
            _ = world
                .panels
                .replace(Vec::from_iter((z != 0).then_some((rect, z))))
        }
    })
}

fn play(table: &mut Table, random: &mut Pcg64) {
    let (world, source) = (&table.world, *POINTERS.choose(random).unwrap());
    let (item, pool) = (
        any_item(world, random),
        *world.pools().choose(random).unwrap(),
    );
    let places = [
        world.rect_of(item).unwrap().centre(),
        world.get_pool(pool).unwrap().rect.centre(),
        anywhere(random),
    ];
    let at = *places.choose(random).unwrap();
    let event = match random.random_range(0..40) {
        0 => Event::Interrupted,
        1 => Event::Activated(
            *[Thing::Item(item), Thing::Pool(pool)]
                .choose(random)
                .unwrap(),
        ),
        2 => *[Event::SpareAccept, Event::MouseLeft]
            .choose(random)
            .unwrap(),
        3 => Event::Pointer(source, Phase::Canceled, at),
        4..12 => Event::Key(*KEYS.choose(random).unwrap()),
        12..24 => Event::Pointer(source, Phase::Moved, at),
        _ if table.model.held_by(source).is_some() => Event::Pointer(source, Phase::Up, at),
        _ => return press(table, source, at, random.random()),
    };
    table.send(event);
}

fn press(table: &mut Table, source: Source, at: Vec2, second: bool) {
    table.press(source, at, second);
    let pressed = table
        .model
        .held_by(source)
        .and_then(|(item, _)| table.world.get(item));
    if let Some(pool) = pressed.and_then(|item| table.world.get_pool(item.pool)) {
        let hides = |&(panel, z): &(Rect, i32)| z >= pool.z && panel.has(at, -0.1);
        assert!(!table.world.panels.borrow().iter().any(hides));
        assert!(pool.visible && pool.clip.is_none_or(|clip| clip.has(at, 0.1)));
    }
}

/// Checks that only pools which show have been dropped on, and counts the drops.
fn check_drops(table: &mut Table) -> usize {
    let pools = table.heard.drain(..).filter_map(|change| match change {
        Change::DragEnded { spot, .. } => table.world.get_pool(spot?.pool),
        _ => None,
    });
    let checked = pools.map(|pool| {
        let corners = [pool.rect.0, pool.rect.0 + pool.rect.1];
        let hides = |&(panel, z): &(Rect, i32)| {
            z >= pool.z && corners.iter().all(|&it| panel.has(it, -0.1))
        };
        let meets =
            |clip: Rect| Rect(clip.0 - pool.rect.1, clip.1 + pool.rect.1).has(pool.rect.0, 0.1);
        assert!(pool.visible && (pool.accepts || pool.reorderable));
        assert!(!table.world.panels.borrow().iter().any(hides));
        assert!(pool.clip.is_none_or(meets));
    });
    checked.count()
}

/// After a frame in which the rules kept still, each hold is one that they would give now.
fn check_holds(table: &Table) {
    let sources = POINTERS.into_iter().chain([Source::Keys]);
    let holds: Vec<_> = sources.filter_map(|it| table.model.held_by(it)).collect();
    let mut held: Vec<ItemId> = holds.iter().flat_map(|hold| hold.1.to_vec()).collect();
    held.sort();
    assert_eq!(held, Vec::from_iter(table.held.iter().copied()));
    for (lead, group) in holds {
        assert!(table.world.item(lead).unwrap().interactive);
        let run = table.world.run_from(lead);
        assert!(
            group.is_empty()
                || (run.len() == group.len() && run.iter().all(|it| group.contains(it)))
        );
    }
}

#[test]
fn the_table_stays_whole() {
    let steps = setting("BAIZE_MONKEY_STEPS", 20_000);
    let mut random = Pcg64::seed_from_u64(setting("BAIZE_MONKEY_SEED", 0));
    let (mut table, mut drops) = (Table::default(), 0);
    for _ in 0..steps {
        replenish(&table.world, &mut random);
        if random.random_bool(0.1) {
            let mut mischief = table.world.mischief.borrow_mut();
            mischief.extend(
                (0..random.random_range(0..4)).map(|_| Box::new(|_: &World| ()) as Mischief),
            );
            mischief.push_back(meddling(&table.world, true, &mut random));
        }
        match random.random_bool(0.8) {
            true => play(&mut table, &mut random),
            false => meddling(&table.world, false, &mut random)(&table.world),
        }
        drops += check_drops(&mut table);
        table.frames(random.random_range(0..2));
        table.world.mischief.take();
        table.frames(1);
        check_holds(&table);
    }
    assert!(drops as u64 > steps / 100, "only {drops} drops");

    table.send(Event::Interrupted);
    table.send(Event::Pointer(Source::Finger(0), Phase::Down, Vec2::ZERO));
    table.frames(30);
    assert!(table.held.is_empty() && table.dragged.is_empty() && table.gaps.is_empty());
    assert!(table.hovered.is_none() && table.noticed.is_none() && !table.model.is_busy());
}
