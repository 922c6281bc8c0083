use baize_skins::{Atlas, Deck, title};

const ORDER: &str = "AC-KC / AD-KD / AH-KH / AS-KS";

fn files(names: &str, pattern: &str, order: &str) -> Deck {
    let names: Vec<_> = names.split(';').map(str::to_owned).collect();
    Deck::of_files(&names, pattern, order)
}

/// Each card with the number of its picture, in the order of the pictures.
fn read(deck: &Deck) -> String {
    let mut cards: Vec<_> = deck.cards().collect();
    cards.sort_by_key(|card| card.1);
    let line = |&(card, picture): &(u8, usize)| format!("{picture} {}", title(card));
    Vec::from_iter(cards.iter().map(line)).join(", ")
}

#[test]
fn the_usual_names_are_recognised() {
    let known = [
        (
            "queen of hearts",
            "queen_of_hearts.png;QH.svg;cardHeartsQ.png;hearts_12.png;hq.png;h12.png;12H.webp;\
             Queen of Hearts.png;queenofhearts.png;HEART-QUEEN.png;card_hearts_q@2x.png;\
             English_pattern_queen_of_hearts.svg;queen_of_hearts2.png;512px_Q_h.png",
        ),
        (
            "ten of clubs",
            "10C.png;TC.png;clubs10.png;10_of_clubs.png;c_10@2x.png",
        ),
        (
            "ace of spades",
            "AS.png;spades_01.png;spade_14.png;cardSpadesA.png;s1.png",
        ),
        (
            "two of diamonds",
            "2d.png;D02.png;two_diamonds.png;card_diamonds_02_large.png",
        ),
        (
            "back",
            "back.png;cardBack_red2.png;card_back.png;1B.svg;cardback.png",
        ),
        (
            "five of clubs",
            "deck2_clubs_5.png;playing cards set 3 clubs 5.png;a_clubs_5.png;5_of_clubs2.png;\
             5_clubs_2.png;2_big_clubs_5.png;v2_5_clubs.png",
        ),
        ("marker of hearts", "marker_hearts.png;trump-heart.png"),
    ];
    for (card, names) in known {
        for name in names.split(';') {
            assert_eq!(read(&files(name, "", "")), format!("0 {card}"), "{name}");
        }
    }
    for name in [
        "hearts.png",
        "background.png",
        "hearts_15.png",
        "queen.png",
        "é.png",
        "",
    ] {
        assert_eq!(read(&files(name, "", "")), "", "{name}");
    }
}

#[test]
fn jokers_take_their_colours_or_their_turn() {
    for (names, expected) in [
        (
            "red_joker.png;black_joker.png",
            "0 red joker, 1 black joker",
        ),
        ("joker1.png;joker2.png", "0 black joker, 1 red joker"),
        ("joker.png;joker_bw.png", "0 red joker, 1 black joker"),
        ("cardJoker.png", "0 black joker, 0 red joker"),
    ] {
        assert_eq!(read(&files(names, "", "")), expected);
    }
}

#[test]
fn a_doubled_card_is_named_and_a_second_back_is_not() {
    let deck = files("KS.png;king_of_spades.png;back1.png;back2.png", "", "");
    let problem =
        "Doubled: the king of spades is both KS.png, which is used, and king_of_spades.png.";
    assert_eq!(deck.problems, [problem]);
    assert_eq!(read(&deck), "0 king of spades, 2 back");
}

#[test]
fn each_missing_card_is_named() {
    let deck = Deck::of_sheet(13, 4, false, "AC-KC AD-KD AH-KH _ 2S-QS");
    let missing = "Missing: king of spades, ace of spades, back.";
    assert_eq!(deck.missing().as_deref(), Some(missing));
    let whole = Deck::of_sheet(14, 4, false, "AC-KC back / AD-KD / AH-KH / AS-KS");
    assert_eq!((whole.missing(), whole.problems), (None, vec![]));
}

#[test]
fn a_pattern_picks_one_deck_of_a_folder() {
    let names = "set1_h2.png;set2_h12.png;set2_h1_big.png;back.png";
    let expected = "1 queen of hearts, 2 ace of hearts, 3 back";
    assert_eq!(read(&files(names, "Set2_{suit}{rank}*", "")), expected);
}

#[test]
fn a_pattern_with_no_card_in_it_takes_the_files_in_order() {
    let deck = files(
        "back.png;carte_1.png;carte_2.png;logo.png",
        "carte_*",
        "KH-2H",
    );
    assert_eq!(read(&deck), "0 back, 1 king of hearts, 2 queen of hearts");
}

#[test]
fn an_ace_ends_a_run_on_the_side_that_makes_a_whole_suit() {
    for (order, first, second, last) in [
        ("AC-KC", "ace", "two", "king"),
        ("2C-AC", "two", "three", "ace"),
        ("AC-2C", "ace", "king", "two"),
        ("KC-AC", "king", "queen", "ace"),
    ] {
        let cards = read(&Deck::of_sheet(13, 1, false, order));
        assert!(
            cards.starts_with(&format!("0 {first} of clubs, 1 {second} ")),
            "{cards}"
        );
        assert!(cards.ends_with(&format!("12 {last} of clubs")), "{cards}");
    }
}

#[test]
fn an_order_may_run_down_the_columns() {
    let cards = read(&Deck::of_sheet(4, 13, true, ORDER));
    assert!(cards.starts_with("0 ace of clubs, 1 ace of diamonds, 2 ace of hearts"));
    assert!(cards.ends_with("51 king of spades"));
}

#[test]
fn a_mistake_is_named() {
    let long = "AC-KC ".repeat(100);
    for (deck, words) in [
        (
            Deck::of_sheet(13, 4, false, "AC-KD"),
            "\"AC-KD\", which is no card",
        ),
        (
            Deck::of_sheet(13, 3, false, ORDER),
            "needs 52 cells, and the sheet has 39",
        ),
        (Deck::of_sheet(0, 4, false, ORDER), "from 1 to 1024 cells"),
        (Deck::of_sheet(13, 4, false, &long), "over 1024 cells"),
        (files("a.png", "{rank}", ""), "both {rank} and {suit}"),
        (files("a.png", "{colour}", ""), "knows only"),
        (files("a.png", &"*".repeat(201), ""), "longer than 200"),
    ] {
        assert!(deck.problems[0].contains(words), "{:?}", deck.problems);
    }
}

#[test]
fn an_atlas_holds_every_picture_in_its_shape_and_never_enlarges_it() {
    for own in [[23, 32], [500, 726], [900, 300], [4000, 4000]] {
        let atlas = Atlas::new(55, own, 2048);
        let ([width, height], size) = (atlas.picture, atlas.size());
        assert!(
            size[0] <= 2048 && size[1] <= 2048 && width <= own[0],
            "{atlas:?}"
        );
        assert!((width * own[1]).abs_diff(height * own[0]) <= own[0].max(own[1]));
        let corner = atlas.corner(54);
        assert!(corner[0] + width < size[0] && corner[1] + height < size[1]);
    }
    assert_eq!(Atlas::new(55, [23, 32], 2048).picture, [23, 32]);
    assert!(Atlas::new(55, [500, 726], 2048).picture[0] >= 188);
}
