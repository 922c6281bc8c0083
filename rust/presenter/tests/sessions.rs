use baize_game::{Match, Seats};
use baize_presenter::{Beat, Cue, Gesture, Intent, Phase, Reason, Refusal, Session};
use baize_tricks::{
    Card, CardSet, Event, IllegalMove, Level, Rules, Seat, TrickGame, TrickZone as Zone, View,
};

fn beats(session: &mut Session) -> Vec<Beat> {
    std::iter::from_fn(|| session.next_beat()).collect()
}

fn started(rules: &Rules, seed: u64) -> Session {
    let mut session = Session::default();
    session.start(Box::new(Match::new(TrickGame(*rules), Some(seed)).unwrap()));
    session
}

/// The trick game's own view, which a host would send.
fn view_of(session: &Session, seat: Seat) -> View {
    let played: &dyn std::any::Any = session.game().unwrap();
    played
        .downcast_ref::<Match<TrickGame>>()
        .unwrap()
        .state()
        .view(seat)
}

fn to_move(session: &Session) -> Option<Seat> {
    session.to_move().iter().next().and_then(Seat::of)
}

fn not_your_turn(played: Result<(), Refusal>) -> bool {
    matches!(
        played,
        Err(Refusal::Illegal(Reason::Trick(IllegalMove::NotYourTurn), _))
    )
}

/// Makes one move, or deals the next round. False when the match is over.
fn advance(session: &mut Session) -> bool {
    let Some(seat) = to_move(session) else {
        return session.next_round();
    };
    let choice = Level::Random.choose(&view_of(session, seat), 3);
    session
        .play(seat.into(), &choice.unwrap().to_string())
        .is_ok()
}

fn faces_up(session: &Session) -> CardSet {
    let table = session.tableau();
    (0..table.piece_count())
        .filter_map(|piece| Card::of(table.face(piece)?.card))
        .collect()
}

fn in_sight(view: &View) -> CardSet {
    let loose: CardSet = view.led.into_iter().chain(view.stock_top).collect();
    view.sides[0].visible() | view.sides[1].visible() | loose
}

fn assert_shows(session: &Session, view: &View) {
    let count = |zone: Zone| session.tableau().pieces(zone.zone()).count();
    assert_eq!(faces_up(session), in_sight(view));
    assert_eq!(
        Zone::ALL.map(count).iter().sum::<usize>(),
        view.rules.deck.len()
    );
    for seat in Seat::ALL {
        assert_eq!(
            count(Zone::Hand(seat)),
            usize::from(view.sides[seat].hand_count)
        );
        assert_eq!(count(Zone::Won(seat)), view.sides[seat].won.len());
    }
}

fn presets() -> impl Iterator<Item = Rules> + Clone {
    Rules::PRESETS.iter().copied().filter_map(Rules::preset)
}

#[test]
fn events_alone_bring_the_cards_to_each_view_and_show_nothing_secret() {
    for (seed, rules) in (0..).zip(presets().cycle().take(16)) {
        let mut session = started(&rules, seed);
        let mut phases = Vec::new();
        loop {
            let view = view_of(&session, Seat::Zero);
            let known =
                in_sight(&view) | faces_up(&session) | view.sides[0].won | view.sides[1].won;
            while let Some(beat) = session.next_beat() {
                assert_ne!(beat.cue, Some(Cue::Jumped));
                assert!((faces_up(&session) - known).is_empty());
                phases.push(beat.phase);
            }
            assert_shows(&session, &view);
            if !advance(&mut session) {
                break;
            }
        }
        assert_eq!(phases.last(), Some(&Phase::MatchOver));
        assert_eq!(
            phases.iter().filter(|&&p| p == Phase::Collecting).count(),
            2 * rules.tricks()
        );
    }
}

#[test]
fn moves_made_faster_than_they_are_shown_are_all_shown() {
    let mut session = started(&Rules::default(), 1);
    while advance(&mut session) {}
    let beats = beats(&mut session);
    let plays = beats
        .iter()
        .filter(|beat| matches!(beat.cue, Some(Cue::Played(..))));
    assert_eq!(plays.count(), 104);
}

#[test]
fn a_follower_with_no_deal_shows_the_same_beats() {
    for rules in presets() {
        let (mut host, mut client) = (started(&rules, 2), Session::default());
        loop {
            client.follow(view_of(&host, Seat::Zero)).unwrap();
            assert_eq!(beats(&mut client), beats(&mut host));
            if !advance(&mut host) {
                break;
            }
        }
        assert!(client.game().is_none() && client.view(Seat::One.into()).is_none());
    }
}

#[test]
fn a_followers_move_is_only_a_request() {
    let view = view_of(&started(&Rules::default(), 2), Seat::Zero);
    let choice = view.legal_moves()[0];
    let mut client = Session::default();
    client.follow(view.clone()).unwrap();
    assert!(not_your_turn(
        client.play(Seat::One.into(), &choice.to_string())
    ));
    client.play(Seat::Zero.into(), &choice.to_string()).unwrap();
    assert_eq!(client.take_request(), Some(choice.to_string()));
    assert!(not_your_turn(
        client.play(Seat::Zero.into(), &choice.to_string())
    ));
    client.follow(view).unwrap();
    assert_eq!(
        (client.take_request(), to_move(&client)),
        (None, Some(Seat::Zero))
    );
}

#[test]
fn a_requested_card_waits_in_the_middle_until_the_answer() {
    let view = view_of(
        &started(&Rules::preset("german-whist").unwrap(), 2),
        Seat::Zero,
    );
    let in_middle =
        |session: &Session| session.hopeful_tableau().pieces(Zone::Trick.zone()).count();
    let mut client = Session::default();
    client.follow(view.clone()).unwrap();
    beats(&mut client);
    client
        .play(Seat::Zero.into(), &view.legal_moves()[0].to_string())
        .unwrap();
    assert_eq!(in_middle(&client), 1);
    client.follow(view).unwrap();
    assert_eq!(in_middle(&client), 0);
}

#[test]
fn a_nonsense_view_loses_no_piece() {
    let mut host = started(&Rules::default(), 4);
    let mut client = Session::default();
    while advance(&mut host) {
        let mut view = view_of(&host, Seat::Zero);
        let card = "AS".parse().unwrap();
        let (seat, slot) = (Seat::One, (view.history.len() * 7) as u8);
        view.sides[1].hand_count = slot;
        view.sides[0].grid.truncate(usize::from(slot % 12));
        client.follow(view.clone()).unwrap();
        view.history.extend([
            Event::TurnedUp {
                seat,
                slot: slot % 16,
                card,
            },
            Event::Played {
                seat,
                card,
                slot: Some(slot),
            },
            Event::Drew {
                seat,
                card: None,
                face_up: true,
            },
            Event::HandUnlocked {
                seat,
                cards: Some(CardSet::FULL),
            },
        ]);
        client.follow(view).unwrap();
        while client.next_beat().is_some() {
            let table = client.tableau();
            let lying = table.zones().flat_map(|(zone, _)| table.pieces(zone));
            let mut pieces: Vec<usize> = lying.map(|(_, piece)| piece).collect();
            pieces.sort();
            assert!(pieces.into_iter().eq(0..table.piece_count()));
        }
    }
}

#[test]
fn undo_returns_each_card_on_its_own_piece() {
    let mut session = started(&Rules::default(), 5);
    assert!(!session.undo());
    (0..9).for_each(|_| assert!(advance(&mut session)));
    while to_move(&session) != Some(Seat::Zero) {
        advance(&mut session);
    }
    beats(&mut session);
    let before = view_of(&session, Seat::Zero);
    let pieces =
        |s: &Session| Vec::from_iter(in_sight(&before).iter().map(|c| s.tableau().find(c.into())));
    let pieces_before = pieces(&session);
    while advance(&mut session) && to_move(&session) != Some(Seat::Zero) {}
    beats(&mut session);
    assert!(session.undo());
    assert_eq!(beats(&mut session)[0].cue, Some(Cue::Jumped));
    assert_eq!(
        session.shown().unwrap().values,
        before.to_table_view(0).values
    );
    assert_shows(&session, &before);
    assert_eq!(pieces(&session), pieces_before);
}

#[test]
fn two_people_each_see_their_own_hand_on_their_turn() {
    let mut session = started(&Rules::preset("german-whist").unwrap(), 6);
    session.seat(Seat::Zero.into(), Seats::first(2));
    while let Some(seat) = to_move(&session) {
        beats(&mut session);
        assert_shows(&session, &view_of(&session, seat));
        let card = session.offered()[0].offer.cards().next().unwrap();
        let piece = session.tableau().find(card).unwrap();
        let name = Card::of(card).unwrap().to_string();
        assert_eq!(session.respond(Gesture::Tap(piece)), Intent::Wait);
        assert_eq!(
            session.respond(Gesture::DoubleTap(piece)),
            Intent::Play(seat.into(), name)
        );
        advance(&mut session);
    }
}
