//! The waiting room, and whole matches.

use baize_net::Presence::{Bot, Empty, Here};
use baize_net::{
    Action, Emote, Failure, PlayingServer, Refusal, SeatTicket, Status, TrickOffering, Want,
};
use baize_presenter::{HOSTS_BOT, Reason};
use baize_tricks::RulesFile;

use super::games::{AUCTION, Auction, Hearts};
use super::{one_table, quick, seat, serve};
use crate::world::{CODE, PRESETS, World, entropy, rules};

#[test]
fn people_pick_seats_and_bots_fill_the_rest() {
    let mut world = serve(vec![Box::new(Hearts)], one_table(1));
    let [ada, ben] = [(); 2].map(|()| world.enter(&Hearts, CODE, Want::Seat));
    assert_eq!(world.presences(ada), [Here, Here, Empty, Bot]);
    for taken in [0, 3] {
        world.does(ben, Action::Sit(seat(taken)));
        assert_eq!(world.machines[ben].refused.pop(), Some(Refusal::SeatTaken));
    }
    world.does(ben, Action::Sit(seat(2)));
    world.does(ada, Action::Ready);
    assert_eq!(world.status(ada), Status::Waiting);
    assert!(world.report(ben).players[0].ready);

    world.does(ben, Action::Ready);
    assert_eq!(world.presences(ada), [Here, Bot, Here, Bot]);
    assert_eq!(world.table(ben).seat, seat(2));
    assert!(!world.program(ben).act(Action::Sit(seat(1))));
    let late = world.enter(&Hearts, CODE, Want::Seat);
    assert_eq!(
        world.status(late),
        Status::Failed(Failure::Refused(Refusal::NoSeat))
    );
    world.finish_at(&[ada, ben]);
    assert!(
        world
            .table(ada)
            .standing
            .totals
            .iter()
            .any(|&total| total >= 30)
    );
}

#[test]
fn eight_play_and_one_watches() {
    let game = Auction {
        seats: 8,
        ..AUCTION
    };
    let mut world = serve(vec![Box::new(game)], one_table(0));
    world.begin(&game, 8);
    let watcher = world.enter(&game, CODE, Want::Watch);
    assert_eq!(
        (world.report(watcher).seat, world.report(1).spectators),
        (None, 1)
    );
    assert!(!world.program(watcher).act(Action::Play("high")));
    world.finish_at(&Vec::from_iter(1..=watcher));
    assert_eq!(world.counts().moves, 24);
    assert!(
        world
            .machines
            .iter()
            .all(|machine| machine.refused.is_empty())
    );
}

#[test]
fn the_trick_games_play_too() {
    for preset in PRESETS {
        let game = || TrickOffering(RulesFile::new(preset, rules(preset, 2)));
        let mut world = serve(vec![Box::new(game())], one_table(0));
        world.begin(&game(), 2);
        world.enter(&game(), CODE, Want::Watch);
        world.finish_at(&[1, 2, 3]);
        assert_eq!(world.report(3).score, Some(world.game().standing().into()));
    }
}

#[test]
fn a_host_plays_at_its_own_table_and_its_leaving_is_told() {
    let ticket = SeatTicket::new("hearts", CODE, "Ada", None, &mut entropy(9));
    let host = PlayingServer::new(
        Box::new(Hearts),
        quick(),
        Default::default(),
        ticket,
        entropy(1),
    );
    let mut world = World::hosted_by(host.unwrap(), 1);
    world.wait(0.2);
    let guest = world.enter(&Hearts, CODE, Want::Seat);
    assert_eq!(world.report(guest).players[0].name, "Ada");
    [0, guest]
        .into_iter()
        .for_each(|machine| world.does(machine, Action::Ready));
    assert_eq!(world.table(0).faces().count(), 13);
    world.finish_at(&[0, guest]);

    world.program(0).leave();
    world.wait(0.2);
    assert_eq!(world.status(guest), Status::OpponentLeft);
    assert!(world.machines[0].journal.saves.is_empty());
}

#[test]
fn a_rematch_needs_everyone_and_a_newcomer_reopens_the_waiting_room() {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    world.begin(&AUCTION, 2);
    world.finish_at(&[1, 2]);
    world.all_play(false);
    world.does(1, Action::Ready);
    assert!(world.is_over_at(1));
    world.does(2, Action::Ready);
    assert!(!world.is_over_at(1));

    world.finish_at(&[1, 2]);
    world.enter(&AUCTION, CODE, Want::Seat);
    assert_eq!(
        (world.status(1), world.presences(1)),
        (Status::Waiting, vec![Here; 3])
    );
    assert!(!world.machines[1].session.is_following());
}

#[test]
fn a_leavers_seat_goes_to_a_bot() {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    world.begin(&AUCTION, 3);
    world.program(2).leave();
    world.wait(0.2);
    assert_eq!(world.presences(1), [Here, Bot, Here]);
    world.finish_at(&[1, 3]);
}

#[test]
fn emotes_reach_the_table_at_a_measured_pace() {
    let mut world = serve(vec![Box::new(AUCTION)], one_table(0));
    world.begin(&AUCTION, 2);
    let watcher = world.enter(&AUCTION, CODE, Want::Watch);
    assert!(!world.program(watcher).act(Action::Emote(Emote::Oops)));
    world.does(2, Action::Emote(Emote::Hello));
    world.does(2, Action::Emote(Emote::Oops));
    world.wait(2.0);
    world.does(2, Action::Emote(Emote::Thanks));
    let heard = [Emote::Hello, Emote::Thanks].map(|emote| (seat(1).unwrap(), emote));
    assert!((1..=watcher).all(|machine| world.machines[machine].emotes == heard));
}

#[test]
fn a_guest_knows_why_a_card_is_refused_and_may_leave_a_move_to_the_bot() {
    let mut world = serve(vec![Box::new(Hearts)], one_table(3));
    world.begin(&Hearts, 1);
    world.does(1, Action::Play(HOSTS_BOT));
    world.wait(0.2);
    let view = world.table(1).clone();
    assert_eq!(view.values["phase"], "playing");
    let is_offered = |card| {
        view.offers
            .iter()
            .any(|it| it.offer.cards().any(|own| own == card))
    };
    let own = view
        .faces()
        .filter(|(zone, _)| view.zones[zone.index()].info.owner == seat(0));
    let mut barred = own
        .map(|(_, face)| face.card)
        .filter(|&card| !is_offered(card));
    let reason = world.machines[1]
        .session
        .explain(seat(0).unwrap(), barred.next().unwrap());
    assert!(
        matches!(reason, Some(Reason::Words(words)) if words != "You cannot play that card now")
    );
}
