use baize_siege::*;

use crate::bot::order;

fn board(orders: &[(usize, &str)], turns: usize) -> Board {
    let mut board = Board::new(100, 100);
    for &(lane, id) in orders {
        board.apply(lane, order(id)).unwrap();
    }
    for _ in 0..turns {
        board.fight();
    }
    board
}

/// The cell and health of each unit in a lane.
fn units(board: &Board, lane: usize) -> Vec<(usize, u16)> {
    (0..CELLS)
        .filter_map(|cell| Some((cell, board.unit(lane, cell)?.health)))
        .collect()
}

fn lost(board: &Board, side: Side) -> u16 {
    100 - board.castle(side).health
}

#[test]
fn a_unit_hits_once_a_turn_with_movement_left_until_it_is_spent() {
    let after = |turns| board(&[(0, "swordsman-1")], turns);
    assert_eq!(
        (units(&after(3), 0), lost(&after(3), Side::Enemy)),
        (vec![(6, 5)], 0)
    );
    assert_eq!(
        (units(&after(4), 0), lost(&after(4), Side::Enemy)),
        (vec![(7, 4)], 4)
    );
    assert_eq!(
        (units(&after(9), 0), lost(&after(9), Side::Enemy)),
        (vec![], 20)
    );
    assert_eq!(units(&board(&[(3, "ram-2")], 7), 3), [(7, 10)]);
}

#[test]
fn a_unit_is_blocked_by_the_one_ahead_which_moves_first() {
    let mut board = board(&[(4, "ram-2")], 0);
    assert_eq!(
        board.apply(4, order("cavalier-1")),
        Err(Refusal::EntranceTaken)
    );
    board.fight();
    board.apply(4, order("cavalier-1")).unwrap();
    board.fight();
    assert_eq!(units(&board, 4), [(1, 3), (2, 10)]);
}

#[test]
fn a_ram_helps_only_friends_in_the_next_lanes() {
    for (lane, side, damage) in [
        (1, Side::Enemy, 4),
        (0, Side::Enemy, 2),
        (3, Side::Player, 2),
    ] {
        let mut board = board(&[(2, "ram-2")], 7);
        board.apply(lane, order("cavalier-1")).unwrap();
        for _ in 0..3 {
            board.fight();
        }
        assert_eq!(lost(&board, side), damage, "lane {lane}");
    }
}

#[test]
fn archers_shoot_within_range_before_units_move() {
    assert_eq!(
        units(&board(&[(0, "swordsman-1"), (0, "archer-2")], 4), 0),
        [(7, 4)]
    );
    assert_eq!(
        units(&board(&[(0, "swordsman-1"), (0, "archer-3")], 4), 0),
        [(7, 2)]
    );
    assert_eq!(
        units(&board(&[(0, "swordsman-1"), (1, "archer-3")], 4), 0),
        [(7, 4)]
    );
}

#[test]
fn only_a_better_archer_takes_the_place_of_another() {
    let mut board = board(&[(3, "archer-2")], 0);
    assert_eq!(board.apply(3, order("archer-2")), Err(Refusal::WallTaken));
    board.apply(3, order("archer-3")).unwrap();
    assert_eq!(
        board.archer(3),
        Some(Archer {
            damage: 2,
            range: 2
        })
    );
}

#[test]
fn oil_burns_everyone_at_one_wall() {
    let mut board = board(
        &[
            (3, "cavalier-1"),
            (5, "swordsman-1"),
            (4, "ram-2"),
            (0, "swordsman-1"),
        ],
        4,
    );
    board.apply(4, order("oil-1")).unwrap();
    assert_eq!(
        [3, 5, 4, 0].map(|lane| units(&board, lane)),
        [vec![], vec![(7, 1)], vec![(4, 10)], vec![(7, 4)]]
    );
}

#[test]
fn repair_stops_at_full_health() {
    let mut board = board(&[(3, "swordsman-1")], 4);
    let repaired = Event::Repaired {
        side: Side::Player,
        amount: 4,
        health: 100,
    };
    assert_eq!(board.apply(5, order("repair-1")), Ok(vec![repaired]));
    assert_eq!(board.apply(5, order("repair-1")), Err(Refusal::FullHealth));
    assert_eq!(board.apply(6, order("repair-1")), Err(Refusal::NoSuchLane));
}

#[test]
fn the_player_strikes_first_in_a_dead_heat() {
    let mut board = Board::new(4, 4);
    for lane in [0, 3] {
        board.apply(lane, order("swordsman-1")).unwrap();
    }
    for _ in 0..5 {
        board.fight();
    }
    assert_eq!(
        (board.loser(), board.castle(Side::Player).health),
        (Some(Side::Enemy), 4)
    );
}
