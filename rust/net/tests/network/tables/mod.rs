//! Protocol 2.

mod bad_input;
mod clocks;
mod crashes;
pub mod games;
mod seating;
mod secrets;
mod serving;

use std::time::Duration;

use baize_game::Seat;
use baize_net::{
    Action, Client, Counts, Offering, Presence, SeatTicket, Server, ServerSettings, TableNews, Want,
};
use rand::Rng;
use serde_json::{Value, json};

use crate::world::{CODE, Machine, World, entropy};

fn quick() -> ServerSettings {
    ServerSettings {
        bot_delay: Duration::ZERO,
        ..ServerSettings::default()
    }
}

fn one_table(bots: usize) -> ServerSettings {
    ServerSettings {
        only_table: Some(CODE.to_owned()),
        bots,
        ..quick()
    }
}

fn serve(games: Vec<Box<dyn Offering>>, settings: ServerSettings) -> World {
    let server = Server::new(games, settings, Default::default(), entropy(1));
    World::hosted_by(server.unwrap(), 1)
}

fn seat(number: usize) -> Option<Seat> {
    Seat::new(number)
}

fn hello(game: &str, code: &str, token: u8) -> Value {
    let mut hello = crate::world::hello(code, token);
    hello["version"] = 2.into();
    hello["game"] = json!({"id": game, "version": 1});
    hello
}

impl World {
    fn enter(&mut self, game: &dyn Offering, code: &str, want: Want) -> usize {
        let (game, name) = (
            game.setting(None).unwrap().game,
            format!("P{}", self.machines.len()),
        );
        let ticket = SeatTicket::new(
            &game.id,
            code,
            &name,
            None,
            &mut entropy(self.dice.random()),
        );
        let client = Client::new(ticket, game, want, None, self.now);
        self.machines.push(Machine::running(client));
        self.wait(0.2);
        self.machines.len() - 1
    }

    /// Seats so many at the one table, and deals.
    fn begin(&mut self, game: &dyn Offering, people: usize) {
        let machines = Vec::from_iter((0..people).map(|_| self.enter(game, CODE, Want::Seat)));
        machines
            .into_iter()
            .for_each(|machine| self.does(machine, Action::Ready));
    }

    fn does(&mut self, machine: usize, action: Action<'_>) {
        assert!(self.program(machine).act(action), "{action:?}");
        self.wait(0.2);
    }

    pub fn come_back(&mut self, machine: usize, game: &dyn Offering) {
        let (ticket, game) = (
            self.machines[machine].ticket.clone(),
            game.setting(None).unwrap().game,
        );
        let client = Client::new(ticket.unwrap(), game, Want::Back, None, self.now);
        self.machines[machine].program = Some(Box::new(client));
    }

    fn serve_again(&mut self, games: Vec<Box<dyn Offering>>, settings: ServerSettings) {
        let saved = self.machines[0].journal.saves.clone();
        let server = Server::new(games, settings, saved, entropy(self.dice.random()));
        self.machines[0].program = Some(Box::new(server.unwrap()));
        self.started = self.now;
    }

    fn table(&self, machine: usize) -> &baize_game::View {
        self.machines[machine].views.last().unwrap()
    }

    fn presences(&self, machine: usize) -> Vec<Presence> {
        Vec::from_iter(self.report(machine).players.iter().map(|it| it.presence))
    }

    pub fn counts(&mut self) -> Counts {
        self.program(0).counts().unwrap()
    }

    fn news(&self) -> Vec<&TableNews> {
        self.machines[0].news.iter().map(|(_, news)| news).collect()
    }

    /// Plays until these machines have seen the end, and checks that they agree on it.
    pub fn finish_at(&mut self, machines: &[usize]) {
        machines
            .iter()
            .for_each(|&machine| self.machines[machine].plays = true);
        self.run_until(|world| machines.iter().all(|&machine| world.is_over_at(machine)));
        for &machine in machines {
            assert_eq!(self.report(machine).score, self.report(machines[0]).score);
        }
    }
}
