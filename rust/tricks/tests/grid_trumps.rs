//! Grid Trumps, its matches and its notation, on cases worked out from the rules.

use baize_tricks::{
    Card, CardSet, Deal, DealError, Event, IllegalMove, Level, Match, Move, Round, Rules, Seat,
    Suit, Trump,
};

const DEAL: &str = "TC QH JS 6C 5D 9C 7H 4H 6H 4S KD 2D 8C 8S 3C 5S 3H 2C 7S 6D 3D 7D 5C 9H QC TH \
                    2H AD 9D 8H KS AC 2S 3S TD TS 9S QD 4D 6S AS 5H 7C JH KC 8D AH 4C JD KH JC QS";

fn after(rules: Rules, deal: &str, moves: &str) -> Round {
    let mut round = Round::new(&rules, deal.parse().unwrap(), Seat::Zero).unwrap();
    for word in moves.split_whitespace() {
        round.play(word.parse().unwrap()).unwrap();
    }
    round
}

fn refusal(moves: &str, refused: &str) -> String {
    after(Rules::default(), DEAL, moves)
        .play(refused.parse().unwrap())
        .unwrap_err()
        .to_string()
}

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

fn finish_round(game: &mut Match) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(seat) = game.round().to_move() {
        events = game
            .play_as(seat, Level::Classic.choose(&game.view(seat), 0).unwrap())
            .unwrap();
    }
    events
}

#[test]
fn refusals_say_why() {
    assert_eq!(refusal("", "JS"), "You must choose trump first");
    assert_eq!(refusal("", "trump:none"), "You cannot choose no trump");
    assert_eq!(refusal("trump:H", "trump:S"), "Trump is already settled");
    assert_eq!(refusal("trump:S 4H", "AC"), "You must follow hearts");
    assert_eq!(refusal("trump:H 4H", "AC"), "You must follow hearts");
    assert_eq!(
        refusal("trump:H JS KS TS 4S 3S", "9C"),
        "You must play a trump"
    );
    let mut rules = Rules::default();
    rules.must_overtake = true;
    let mut strict = after(rules, DEAL, "trump:H JS");
    assert_eq!(
        strict.play(Move::Card(card("2S"))),
        Err(IllegalMove::MustOvertake(card("JS")))
    );
}

#[test]
fn a_refusal_does_not_say_where_a_hidden_card_is() {
    // One under my grid, one in my locked hand, one under theirs and one in their hand.
    for hidden in ["KD", "3D", "9S", "AH"] {
        let expected = format!(
            "The {} is not one of your available cards",
            card(hidden).name()
        );
        assert_eq!(refusal("trump:H", hidden), expected);
    }
}

#[test]
fn a_trick_reports_what_moved_and_what_turned_up() {
    let mut round = after(Rules::default(), DEAL, "trump:H JS");
    let events = round.play(Move::Card(card("KS"))).unwrap();
    let hand = "AH 4C JD KH JC QS".parse().ok();
    assert_eq!(
        events,
        [
            Event::Played {
                seat: Seat::One,
                card: card("KS"),
                slot: Some(4)
            },
            Event::TrickWon {
                seat: Seat::One,
                cards: [card("JS"), card("KS")],
                worth: 1
            },
            Event::TurnedUp {
                seat: Seat::Zero,
                slot: 2,
                card: card("8C")
            },
            Event::TurnedUp {
                seat: Seat::One,
                slot: 4,
                card: card("AS")
            },
            Event::HandUnlocked {
                seat: Seat::One,
                cards: hand
            },
        ]
    );
    assert_eq!(events[4].seen_by(Seat::One), events[4]);
    assert_eq!(
        events[4].seen_by(Seat::Zero),
        Event::HandUnlocked {
            seat: Seat::One,
            cards: None
        }
    );
}

#[test]
fn a_hand_unlocks_after_twenty_lost_tricks() {
    // The chooser holds every club and diamond, and the dealer has neither.
    let mut round = after(Rules::default(), &CardSet::FULL.to_string(), "trump:C");
    for trick in 0..20 {
        assert!(round.view(Seat::One).sides[1].hand_locked, "trick {trick}");
        for _ in 0..2 {
            round.play(round.legal_moves()[0]).unwrap();
        }
    }
    assert_eq!(round.tricks(), [20, 0]);
    assert_eq!(
        round.view(Seat::One).sides[1].hand.to_string(),
        "9S TS JS QS KS AS"
    );
}

#[test]
fn between_classics_the_chooser_wins_46_percent_and_19_are_drawn() {
    let rules = Rules::default();
    let (mut won, mut drawn) = (0, 0);
    for seed in 0..2000 {
        let mut game = Match::new(&rules, Deal::from_seed(&rules, seed)).unwrap();
        finish_round(&mut game);
        won += u32::from(game.round().winner() == Some(Seat::Zero));
        drawn += u32::from(game.round().winner().is_none());
    }
    assert!((860..980).contains(&won), "{won}");
    assert!((330..430).contains(&drawn), "{drawn}");
}

#[test]
fn a_match_keeps_its_seats_and_alternates_the_chooser() {
    let deal: Deal = DEAL.parse().unwrap();
    let mut game = Match::new(&Rules::default(), deal).unwrap();
    assert_eq!(
        game.play_as(Seat::One, "trump:H".parse().unwrap()),
        Err(IllegalMove::NotYourTurn)
    );
    assert_eq!(game.next_round(deal), Err(DealError::RoundNotOver));
    finish_round(&mut game);
    let [first, second] = game.round().tricks();
    assert!(!game.is_over());

    // The same deal again gives each seat the other's cards, and so the other's tricks.
    game.next_round(deal).unwrap();
    assert_eq!(game.round().to_move(), Some(Seat::One));
    let events = finish_round(&mut game);
    assert_eq!(game.round().tricks(), [second, first]);
    assert_eq!(
        events.last(),
        Some(&Event::MatchOver {
            scores: [26, 26],
            winner: None
        })
    );
    assert_eq!(game.next_round(deal), Err(DealError::MatchOver));
    assert_eq!(
        game.play(Move::Card(card("AS"))),
        Err(IllegalMove::RoundOver)
    );
}

#[test]
fn undo_restores_the_match() {
    let mut game = Match::new(&Rules::default(), DEAL.parse().unwrap()).unwrap();
    assert_eq!(game.undo(), None);
    while let Some(seat) = game.round().to_move() {
        let (before, choice) = (game.clone(), game.round().legal_moves()[0]);
        game.play(choice).unwrap();
        assert_eq!(game.undo(), Some((seat, choice)));
        assert_eq!(game, before);
        game.play(choice).unwrap();
    }
}

#[test]
fn a_bad_deal_names_its_fault() {
    let error =
        |deal: &str| Round::new(&Rules::default(), deal.parse().unwrap(), Seat::Zero).unwrap_err();
    assert_eq!(
        error("AS KS"),
        DealError::Count {
            found: 2,
            expected: 52
        }
    );
    assert_eq!(
        error(&DEAL.replace("QS", "TC")),
        DealError::Twice(card("TC"))
    );
}

#[test]
fn notation_is_read_generously_and_written_one_way() {
    for text in ["TS", "ts", "10s", "10♠", "T♠"] {
        assert_eq!(card(text).to_string(), "TS");
    }
    assert_eq!(
        "Trump:♥".parse(),
        Ok(Move::Trump(Trump::Suit(Suit::Hearts)))
    );
    assert_eq!(
        "trump:GRAND".parse::<Move>().unwrap().to_string(),
        "trump:grand"
    );
    for text in [
        "", "S", "1S", "11S", "TSS", "♠", "é♠", "trump:", "trump:X", "trumps:S",
    ] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn a_seed_gives_the_same_deal_for_good() {
    assert_eq!(
        Deal::from_seed(&Rules::default(), 1).to_string(),
        "6D 8S 5H JC 2H AS JH QS 2C 8D TC 6C 7C 7S JS 4D 8C 5S TH 2D 7D QD KS 9H JD 2S \
         AH 4H TS 8H KD 9D 4C KC KH 9C 6S 3C TD 5D 3H QC 9S 5C QH 3S 3D 4S AD 6H 7H AC"
    );
}
