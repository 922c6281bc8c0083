//! Rare endings, with scores worked out from the rules.

use baize_game::{Chance, Game, Level, Match, Seat, Seats};
use serde_json::json;

use crate::{Played, dealt, legal, mover, play, play_out, play_round, rules};

const CLUBS: &str = "C23456789TJQKA";
const DIAMONDS: &str = "D23456789TJQKA";
const HEARTS: &str = "H23456789TJQKA";
const SPADES: &str = "S23456789TJQKA";

fn suited(name: &str, options: serde_json::Value, suits: [&str; 4]) -> Played {
    dealt(name, options, &suits.join("|"))
}

#[test]
fn shooting_the_moon_gives_the_others_26() {
    let suits = [DIAMONDS, CLUBS, HEARTS, SPADES];
    let mut game = suited("hearts", json!({"pass": "none"}), suits);
    assert_eq!(play_out(&mut game), [26, 0, 26, 26]);
    let mut game = suited(
        "hearts",
        json!({"pass": "none", "jack_of_diamonds": true}),
        suits,
    );
    assert_eq!(play_out(&mut game), [26, -10, 26, 26]);
}

#[test]
fn a_hand_of_only_hearts_may_throw_one_on_the_first_trick() {
    let mut game = suited(
        "hearts",
        json!({"pass": "none"}),
        [CLUBS, HEARTS, SPADES, DIAMONDS],
    );
    play(&mut game, "2C");
    assert_eq!(legal(&game).split(' ').count(), 13);
    play(&mut game, "AH");
    assert!(!legal(&game).contains("QS"));
    assert!(game.state().why_not("QS").starts_with("No hearts or queen"));
}

#[test]
fn a_leader_with_only_hearts_may_break_them() {
    let hands = "CA H23456789TJQK | C23456789TJQK HA | D23456789TJQKA";
    let mut game = dealt("hearts", json!({"pass": "none"}), hands);
    play(&mut game, "2C 2D 2S AC");
    assert_eq!(legal(&game).split(' ').count(), 12);

    let hands = "CAK H23456789TJQ | C23456789TJQ HKA | D23456789TJQKA";
    let mut game = dealt("hearts", json!({"pass": "none"}), hands);
    play(&mut game, "2C 2D 2S AC");
    assert_eq!(legal(&game), "KC");
    assert_eq!(game.state().why_not("2H"), "Hearts have not been broken");
}

#[test]
fn hearts_passes_each_way_in_turn_and_ends_at_its_target() {
    for (seats, ways) in [
        (4, "left right across none left"),
        (5, "left right none left right"),
    ] {
        let mut game = Match::new(rules("hearts", json!({"seats": seats})), Some(1)).unwrap();
        let mut passed = Vec::new();
        while !game.standing().over {
            assert!(game.standing().totals.iter().all(|&total| total < 100));
            game.next_round().ok();
            passed.push(
                game.view(None).unwrap().values["pass"]
                    .as_str()
                    .unwrap()
                    .to_owned(),
            );
            play_round(&mut game, Level::Classic);
        }
        let standing = game.standing();
        assert_eq!(passed[..5].join(" "), ways);
        assert!(standing.totals.iter().any(|&total| total >= 100));
        let winner = standing.winners.iter().next().unwrap();
        assert_eq!(
            standing.totals.iter().min(),
            Some(&standing.totals[winner.index()])
        );
    }
}

#[test]
fn ten_bags_in_a_round_cost_100() {
    let mut game = suited("spades", json!({}), [SPADES, CLUBS, DIAMONDS, HEARTS]);
    play(&mut game, "bid:1 bid:1 bid:1 bid:2");
    assert_eq!(
        play_out(&mut game),
        [20 + 11 - 100, -30, 20 + 11 - 100, -30]
    );
    assert_eq!(game.view(None).unwrap().values["bags"], json!([1, 0, 1, 0]));
}

#[test]
fn bags_are_carried_from_round_to_round() {
    let mut game = Match::new(rules("spades", json!({"target_score": 5000})), Some(1)).unwrap();
    let (mut bags, mut penalties) = (0, 0);
    for _ in 0..6 {
        play(&mut game, "bid:1 bid:1 bid:1 bid:1");
        let score = play_out(&mut game)[0];
        let taken = game.state().round().tricks().taken();
        let over = i64::from(taken[0] + taken[2]) - 2;
        bags += over;
        assert_eq!(score, 20 + over - 100 * (bags / 10 - penalties));
        penalties = bags / 10;
        game.next_round().unwrap();
    }
    assert!(penalties >= 2);
}

#[test]
fn two_nils_are_scored_each_for_itself() {
    let mut game = suited("spades", json!({}), [SPADES, CLUBS, DIAMONDS, HEARTS]);
    play(&mut game, "bid:13 bid:0");
    assert_eq!(legal(&game), "bid:0");
    play(&mut game, "bid:0 bid:0");
    assert_eq!(play_out(&mut game), [230, 200, 230, 200]);

    // One is made and one is not, whose thirteen tricks are all bags.
    let mut game = suited("spades", json!({}), [SPADES, CLUBS, DIAMONDS, HEARTS]);
    play(&mut game, "bid:0 bid:1 bid:0 bid:1");
    assert_eq!(play_out(&mut game), [-87, -20, -87, -20]);
}

#[test]
fn a_side_at_minus_200_loses_and_a_score_is_not_counted_twice() {
    let mut game = suited(
        "spades",
        json!({"target_score": 200}),
        [SPADES, CLUBS, DIAMONDS, HEARTS],
    );
    play(&mut game, "bid:12 bid:6 bid:1 bid:7");
    assert_eq!(play_out(&mut game), [130, -130, 130, -130]);
    assert!(!game.standing().over);

    let mut game = suited(
        "spades",
        json!({"losing_score": -130}),
        [SPADES, CLUBS, DIAMONDS, HEARTS],
    );
    play(&mut game, "bid:12 bid:6 bid:1 bid:7");
    play_out(&mut game);
    assert_eq!(
        game.standing().winners,
        game.game().terms().side_of(Seat::FIRST)
    );
}

const EUCHRE: &str = "HJAKQ DJ | C9TJQK | D9TQKA | S9TJQK | H9";

#[test]
fn a_stuck_dealer_must_name_another_suit() {
    let passes = "pass pass pass pass pass pass pass";
    let mut game = dealt("euchre", json!({}), EUCHRE);
    play(&mut game, passes);
    assert_eq!(legal(&game), "trump:C trump:D trump:S");
    play(&mut game, "trump:D partner");
    assert_eq!(play_out(&mut game), [2, 0, 2, 0]);

    let mut game = dealt("euchre", json!({"stick_the_dealer": false}), EUCHRE);
    play(&mut game, &format!("{passes} pass"));
    assert_eq!((mover(&game), game.standing().totals), (None, vec![0; 4]));
}

#[test]
fn a_lone_march_scores_four_and_the_partner_sits_out() {
    let mut game = dealt("euchre", json!({}), EUCHRE);
    play(&mut game, "trump:H discard:9S alone");
    assert_eq!(play_out(&mut game), [4, 0, 4, 0]);
    let players: Seats = game
        .state()
        .plays()
        .filter_map(|play| Seat::new(play.0))
        .collect();
    assert_eq!(players, Seats::first(4).without(Seat::new(2).unwrap()));

    let mut game = dealt("euchre", json!({}), EUCHRE);
    play(&mut game, "trump:H discard:9S partner");
    assert_eq!(play_out(&mut game), [2, 0, 2, 0]);
}

#[test]
fn the_lead_passes_over_a_partner_who_sits_out() {
    let mut game = dealt("euchre", json!({}), EUCHRE);
    play(&mut game, "pass pass trump:H discard:9S alone");
    assert_eq!(mover(&game), Seat::new(1));
    let sample = game
        .game()
        .sample(game.state(), Seat::FIRST, &mut Chance::seeded(1));
    assert_eq!(game.game().turn(&sample), game.to_move());
}

#[test]
fn oh_hell_goes_from_seven_cards_to_one_and_the_deal_moves_on() {
    let mut game = Match::new(rules("oh-hell", json!({"seats": 5})), Some(1)).unwrap();
    for round in 0..7 {
        let values = game.view(None).unwrap().values;
        assert_eq!(
            (&values["hand_size"], &values["dealer"]),
            (&json!(7 - round), &json!((round + 4) % 5))
        );
        play_out(&mut game);
        assert_eq!(game.next_round().is_ok(), round < 6);
    }
}
