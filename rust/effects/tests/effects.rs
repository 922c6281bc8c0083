use baize_effects::text::{Glossary, Part, numeral, parse};
use baize_effects::{Agenda, Call, Chain, Endless, Step, Terms, identifier};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Events = Agenda<u32, char>;

fn step(agenda: &mut Events) -> Option<Step<u32, char>> {
    agenda.step(|_| vec!['a', 'b'])
}

#[track_caller]
fn told(agenda: &mut Events, event: u32, listener: char) -> Call {
    match step(agenda) {
        Some(Step::Tell(e, l, call)) if (e, l) == (event, listener) => call,
        other => panic!("{other:?} came next"),
    }
}

#[track_caller]
fn heard_by_both(agenda: &mut Events, event: u32) {
    for listener in ['a', 'b'] {
        let call = told(agenda, event, listener);
        assert_eq!(step(agenda), None);
        agenda.end_call(call);
    }
    assert_eq!(step(agenda), Some(Step::Done(event)));
}

#[test]
fn the_games_events_wait_and_a_listeners_go_first() {
    let mut agenda = Events::default();
    agenda.post(1, Call::default());
    let first = told(&mut agenda, 1, 'a');
    agenda.post(2, Call::default());
    agenda.post(3, first);
    agenda.post(4, first);
    agenda.end_call(first);
    heard_by_both(&mut agenda, 3);
    heard_by_both(&mut agenda, 4);
    let second = told(&mut agenda, 1, 'b');
    agenda.post(5, first);
    agenda.end_call(second);
    assert_eq!(step(&mut agenda), Some(Step::Done(1)));
    heard_by_both(&mut agenda, 2);
    assert!(!agenda.is_idle());
    heard_by_both(&mut agenda, 5);
    assert!(agenda.is_idle());
}

#[test]
fn a_listeners_turn_lasts_as_long_as_what_holds_it() {
    let mut agenda = Events::default();
    assert!(agenda.post(1, Call::default()) && !agenda.post(2, Call::default()));
    let first = told(&mut agenda, 1, 'a');
    agenda.hold(first);
    agenda.end_call(first);
    assert_eq!(step(&mut agenda), None);
    agenda.end_call(first);
    told(&mut agenda, 1, 'b');
    assert!(agenda.waiting().eq([&2]));
}

#[test]
fn a_chain_stops_by_depth_or_by_length_and_says_so_once() {
    let deep = std::iter::successors(Some(Chain::default()), |chain| chain.extend().ok());
    assert_eq!(deep.count(), 33);
    let wide = Chain::default();
    assert!((0..1000).all(|_| wide.extend().is_ok()));
    assert_eq!(wide.extend().err(), Some(Endless { is_first: true }));
    assert_eq!(wide.extend().err(), Some(Endless { is_first: false }));
}

#[test]
fn a_count_is_of_one_event_or_of_whatever_it_acts_on() {
    assert_eq!(identifier(" Turn-ended "), "turn_ended");
    let mut terms = Terms::default();
    assert!(!terms.counts("drawn", true) && terms.has_more_than(9) && !terms.spend());
    terms.count = 2;
    assert!(terms.counts("drawn", true) && !terms.counts("drawn", false));
    terms.counted = "Turn ended".into();
    assert!(!terms.counts("drawn", true) && terms.counts("turn_ended", false));
    assert!(terms.has_more_than(1) && !terms.has_more_than(2));
    assert_eq!([terms.spend(), terms.spend()], [false, true]);
}

/// Blanks in angle brackets, and keywords in square ones with their places.
fn marked(text: &str) -> String {
    let words = ["Burn", "burn up", "格挡", "Éclat", ""];
    let glossary = Glossary::new(words.map(String::from).into_iter().zip(0..));
    let mark = |part| match part {
        Part::Words(words) => words,
        Part::Keyword(words, place) => format!("[{words}{place}]"),
        Part::Blank(name) => format!("<{name}>"),
    };
    parse(text, &glossary).into_iter().map(mark).collect()
}

#[test]
fn blanks_and_keywords_are_found() {
    for (text, expected) in [
        ("Deal {damage}. {mana cost}", "Deal <damage>. <mana cost>"),
        (
            "{{damage}} {} {a {b.c} {{{x}}}",
            "{damage} {} {a {b.c} {<x>}",
        ),
        ("BURN, sunburn, burnt", "[BURN0], sunburn, burnt"),
        ("Burn up, burn upward", "[Burn up1], [burn0] upward"),
        ("获得{n}点格挡值", "获得<n>点[格挡2]值"),
        ("l'éclat {burn}", "l'[éclat3] <burn>"),
    ] {
        assert_eq!(marked(text), expected);
    }
    assert_eq!(marked(&"x".repeat(5000)), "x".repeat(2000) + "…");
}

#[test]
fn numbers_are_short() {
    let shown = [6.0, 1.5, 1.0 / 3.0, -0.001, -2.0].map(numeral);
    assert_eq!(shown, ["6", "1.5", "0.33", "0", "-2"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_event_is_heard_once_by_each_and_ends(
        moves in prop::collection::vec((any::<bool>(), any::<prop::sample::Index>()), 0..60),
    ) {
        let (mut agenda, mut calls) = (Events::default(), vec![Call::default()]);
        let mut heard: Vec<String> = Vec::new();
        let mut run = |agenda: &mut Events, calls: &mut Vec<Call>, is_last: bool| {
            while let Some(next) = step(agenda) {
                let (event, mark) = match next {
                    Step::Tell(event, listener, call) => {
                        calls.push(call);
                        if is_last {
                            agenda.end_call(call);
                        }
                        (event as usize, listener)
                    }
                    Step::Done(event) => (event as usize, '.'),
                };
                heard.resize(heard.len().max(event + 1), String::new());
                heard[event].push(mark);
            }
        };
        let mut posted = 0;
        for (posts, index) in moves {
            match posts {
                true => _ = agenda.post(posted, *index.get(&calls)),
                false => agenda.end_call(*index.get(&calls)),
            }
            posted += u32::from(posts);
            run(&mut agenda, &mut calls, false);
        }
        calls.iter().for_each(|&call| agenda.end_call(call));
        run(&mut agenda, &mut calls, true);
        prop_assert!(agenda.is_idle());
        prop_assert_eq!(heard, vec!["ab."; posted as usize]);
    }
}
