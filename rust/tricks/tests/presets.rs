//! Each preset, on positions worked out from its written rules.

use baize_tricks::{Card, CardSet, Deal, Event, Match, Move, Round, Rules, Seat, Suit, Trump};

use Seat::{One as DEALER, Zero as CHOOSER};

fn cards(text: &str) -> Vec<Card> {
    text.split_whitespace()
        .map(|card| card.parse().unwrap())
        .collect()
}

fn set(text: &str) -> CardSet {
    cards(text).into_iter().collect()
}

/// A deal with each list of cards starting at its place, and the rest of the deck in the gaps.
fn deal(rules: &Rules, placed: &[(usize, &str)]) -> Deal {
    let mut places = vec![None; rules.deck.len()];
    let mut rest = rules.deck;
    for &(start, text) in placed {
        for (place, card) in (start..).zip(cards(text)) {
            assert!(rest.remove(card), "{card} is placed twice");
            places[place] = Some(card);
        }
    }
    let mut rest = rest.iter();
    let filled = places
        .into_iter()
        .map(|card| card.or_else(|| rest.next()).unwrap());
    Deal::new(&filled.collect::<Vec<_>>()).unwrap()
}

fn start(preset: &str, placed: &[(usize, &str)]) -> Round {
    let rules = Rules::preset(preset).unwrap();
    Round::new(&rules, deal(&rules, placed), CHOOSER).unwrap()
}

fn after(mut round: Round, moves: &str) -> Round {
    for choice in moves.split_whitespace() {
        round.play(choice.parse().unwrap()).unwrap();
    }
    round
}

fn offered(round: &Round) -> String {
    let moves: Vec<String> = round.legal_moves().iter().map(Move::to_string).collect();
    moves.join(" ")
}

fn in_sight(round: &Round, seat: Seat) -> CardSet {
    let [zero, one] = round.view(seat).sides;
    zero.visible() | one.visible()
}

/// Plays the first legal move to the end, and returns what happened.
fn finish(round: &mut Round) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(&choice) = round.legal_moves().first() {
        events.extend(round.play(choice).unwrap());
    }
    events
}

/// Some finished round with these scores.
fn ending(preset: &str, scores: [u16; 2]) -> Round {
    let rules = Rules::preset(preset).unwrap();
    let mut rounds = (0..20_000).map(|seed| {
        let mut round = Round::new(&rules, Deal::from_seed(&rules, seed), CHOOSER).unwrap();
        finish(&mut round);
        round
    });
    rounds.find(|round| round.scores() == scores).unwrap()
}

/// The scores of a match made of these rounds.
fn match_of([first, second]: [Round; 2]) -> [u32; 2] {
    let mut game = Match::new(first.rules(), first.deal()).unwrap();
    first
        .moves()
        .for_each(|choice| drop(game.play(choice).unwrap()));
    game.next_round(second.deal()).unwrap();
    assert_eq!(
        game.round().to_move(),
        Some(Seat::One),
        "the deal alternates"
    );
    second
        .moves()
        .for_each(|choice| drop(game.play(choice).unwrap()));
    assert!(game.is_over());
    game.standing().scores
}

mod grid_trumps {
    use super::*;

    fn round() -> Round {
        start(
            "grid-trumps",
            &[
                (0, "2C 3C 2H 2D 4C  AS KS 5C 6C 7C  QH"),
                (20, "8C 9C TC JC QC KC"),
                (26, "3H 4H 3D AD 4D  5D 6D 7D 8D 9D"),
                (46, "AC 2S 3S 4S 5S 6S"),
            ],
        )
    }

    #[test]
    fn only_the_front_row_offers_trump() {
        assert_eq!(offered(&round()), "trump:C trump:D trump:H");
    }

    #[test]
    fn the_responder_follows_then_trumps_then_discards_from_available_cards() {
        assert_eq!(after(round(), "trump:C 2H").legal_cards(), set("3H 4H"));
        // The dealer's only club is in the locked hand.
        assert_eq!(after(round(), "trump:H 2C").legal_cards(), set("3H 4H"));
        assert_eq!(after(round(), "trump:C AS").legal_cards().len(), 10);
    }

    #[test]
    fn the_first_trick_won_unlocks_the_hand_and_bottom_cards_turn_up_after_it() {
        let led = after(round(), "trump:H 2C");
        assert!(!in_sight(&led, DEALER).contains(cards("QH")[0]));
        let won = after(led, "3H");
        assert_eq!(won.to_move(), Some(DEALER));
        assert!(in_sight(&won, DEALER).contains(cards("QH")[0]));
        assert_eq!(
            won.view(DEALER).sides[DEALER].hand,
            set("AC 2S 3S 4S 5S 6S")
        );
        assert!(won.view(CHOOSER).sides[CHOOSER].hand.is_empty());
    }

    #[test]
    fn twenty_lost_tricks_unlock_the_hand() {
        let mut round = after(
            start(
                "grid-trumps",
                &[(
                    0,
                    "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AD",
                )],
            ),
            "trump:C",
        );
        for _ in 0..40 {
            assert!(round.view(DEALER).sides[DEALER].hand_locked);
            round.play(round.legal_moves()[0]).unwrap();
        }
        assert_eq!(round.view(DEALER).sides[DEALER].hand.len(), 6);
        finish(&mut round);
        assert_eq!(round.tricks(), [26, 0]);
    }

    #[test]
    fn fourteen_wins_and_the_match_goes_to_the_most_tricks() {
        let [narrow, even, wide] =
            [[14, 12], [13, 13], [17, 9]].map(|scores| ending("grid-trumps", scores));
        assert_eq!([narrow.winner(), even.winner()], [Some(CHOOSER), None]);
        assert_eq!(match_of([narrow, wide]), [14 + 9, 12 + 17]);
    }
}

mod german_whist {
    use super::*;

    fn round() -> Round {
        start(
            "german-whist",
            &[
                (0, "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC 3D"),
                (13, "2D AD 2H 3H 4H 5H 6H 7H 8H 2S 3S 4S 5S"),
                (26, "9H AC KS"),
            ],
        )
    }

    #[test]
    fn the_first_stock_card_is_trump_and_nobody_must_trump() {
        assert_eq!(round().trump(), Some(Trump::Suit(Suit::Hearts)));
        assert_eq!(after(round(), "3D").legal_cards(), set("2D AD"));
        assert_eq!(after(round(), "2C").legal_cards().len(), 13);
    }

    #[test]
    fn the_winner_draws_the_open_card_and_the_loser_the_next_unseen() {
        let round = after(round(), "3D AD");
        let [loser, winner] = Seat::ALL.map(|seat| round.view(seat));
        assert!(winner.sides[DEALER].hand.contains(cards("9H")[0]));
        assert!(loser.sides[CHOOSER].hand.contains(cards("AC")[0]));
        assert!(winner.history.contains(&Event::Drew {
            seat: CHOOSER,
            card: None,
            face_up: false
        }));
        assert_eq!(
            (winner.stock_top, winner.stock_count),
            (Some(cards("KS")[0]), 24)
        );
        assert_eq!(round.trump(), Some(Trump::Suit(Suit::Hearts)));
    }

    #[test]
    fn only_the_last_thirteen_tricks_count() {
        let mut round = round();
        let mut last = [0, 0];
        let winners = finish(&mut round)
            .into_iter()
            .filter_map(|event| match event {
                Event::TrickWon { seat, .. } => Some(seat),
                _ => None,
            });
        winners.skip(13).for_each(|seat| last[seat] += 1);
        assert_eq!((round.scores(), last[0] + last[1]), (last, 13));
        assert_eq!(ending("german-whist", [7, 6]).winner(), Some(CHOOSER));
        assert_eq!(ending("german-whist", [6, 7]).winner(), Some(DEALER));
    }

    #[test]
    fn the_match_goes_to_the_most_rounds() {
        assert_eq!(
            match_of([[7, 6], [12, 1]].map(|scores| ending("german-whist", scores))),
            [1, 1]
        );
    }
}

mod saat_aath {
    use super::*;

    fn round() -> Round {
        start(
            "saat-aath",
            &[
                (0, "7S AC 8H 8S 8D"),
                (10, "9C TC JC QC KC"),
                (15, "7H 8C 9D TD JD"),
                (25, "QD KD AD 9S TS"),
            ],
        )
    }

    #[test]
    fn the_deck_is_eight_to_ace_and_two_sevens() {
        let deck = round().rules().deck;
        let low: CardSet = deck
            .iter()
            .filter(|card| card.rank().number() < 8)
            .collect();
        assert_eq!((deck.len(), low), (30, set("7H 7S")));
    }

    #[test]
    fn any_suit_is_named_from_the_hand_alone() {
        assert_eq!(offered(&round()), "trump:C trump:D trump:H trump:S");
        assert_eq!(in_sight(&round(), CHOOSER), set("9C TC JC QC KC"));
        assert_eq!(after(round(), "trump:C").legal_cards().len(), 10);
    }

    #[test]
    fn the_sevens_are_the_top_trumps_and_not_of_their_printed_suit() {
        assert_eq!(after(round(), "trump:C 7S").legal_cards(), set("7H 8C"));
        assert_eq!(after(round(), "trump:C 7S 7H").tricks(), [0, 1]);
        assert_eq!(after(round(), "trump:D 7S AD").tricks(), [1, 0]);
        // The seven of hearts is no heart, so the dealer is void and free.
        assert_eq!(after(round(), "trump:C 8H").legal_cards().len(), 10);
    }

    #[test]
    fn the_chooser_needs_nine_and_the_dealer_eight() {
        let winners = [[9, 6], [8, 7], [7, 8]].map(|scores| ending("saat-aath", scores).winner());
        assert_eq!(winners, [Some(CHOOSER), None, Some(DEALER)]);
    }
}

mod officers_skat {
    use super::*;

    fn round() -> Round {
        start(
            "officers-skat",
            &[
                (0, "AH KS JS JD  AC 7D 8D 9D"),
                (16, "JH TS 7S 7C  JC TD AD 8C"),
            ],
        )
    }

    #[test]
    fn trump_or_grand_is_named_from_the_first_four_cards() {
        assert_eq!(
            offered(&round()),
            "trump:C trump:D trump:H trump:S trump:grand"
        );
        assert_eq!(in_sight(&round(), CHOOSER), set("AH KS JS JD"));
        assert_eq!(in_sight(&after(round(), "trump:C"), CHOOSER).len(), 16);
    }

    #[test]
    fn a_jack_does_not_follow_its_printed_suit() {
        assert_eq!(after(round(), "trump:D AC").legal_cards(), set("7C 8C"));
        assert_eq!(after(round(), "trump:D AH").legal_cards().len(), 8);
        assert_eq!(
            after(round(), "trump:D JS").legal_cards(),
            set("JH JC TD AD")
        );
        assert_eq!(after(round(), "trump:grand JS").legal_cards(), set("JH JC"));
    }

    #[test]
    fn jacks_rank_clubs_spades_hearts_diamonds_above_the_trump_ace() {
        for (trick, winner) in [
            ("JS JC", DEALER),
            ("JS JH", CHOOSER),
            ("JD JH", DEALER),
            ("JD AD", CHOOSER),
        ] {
            assert_eq!(
                after(after(round(), "trump:D"), trick).to_move(),
                Some(winner),
                "{trick}"
            );
        }
    }

    #[test]
    fn the_ten_beats_the_king_and_cards_score_their_points() {
        assert_eq!(after(round(), "trump:grand KS TS").scores(), [0, 4 + 10]);
        assert_eq!(after(round(), "trump:grand AH JH").scores(), [0, 11 + 2]);
        assert_eq!(after(round(), "trump:grand AH 7C").scores(), [11, 0]);
    }

    #[test]
    fn sixty_all_goes_to_the_dealer() {
        assert_eq!(ending("officers-skat", [60, 60]).winner(), Some(DEALER));
        assert_eq!(ending("officers-skat", [61, 59]).winner(), Some(CHOOSER));
    }
}
