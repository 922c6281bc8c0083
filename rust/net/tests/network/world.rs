//! A host, its guests, their disks and the wires between them, on a clock of our own.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

use baize_net::{
    Action, Emote, Endpoint, Entropy, Guest, HOST, Host, Output, Peer, Refusal, Report, Save,
    SavedEndpoint, SeatTicket, Status, TableNews, Unsaved, Venue,
};
use baize_presenter::{SavedMatch, Session};
use baize_store::Replayed;
use baize_tricks::{Level, Match, Rules, View};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

pub const CODE: &str = "K7M2Q";
pub const FRAME: Duration = Duration::from_millis(20);
pub const PRESETS: [&str; 4] = ["grid-trumps", "german-whist", "saat-aath", "officers-skat"];

pub fn entropy(seed: u64) -> Entropy {
    Box::new(Pcg64Mcg::seed_from_u64(seed))
}

pub fn rules(preset: &str, rounds: u8) -> Rules {
    let mut rules = Rules::preset(preset).unwrap();
    rules.rounds = rounds;
    rules
}

pub fn venue(port: u16) -> Venue {
    Venue {
        address: "127.0.0.1".into(),
        port,
        websocket: false,
    }
}

pub fn hello(code: &str, token: u8) -> Value {
    let token = format!("{token:032x}");
    json!({"type": "hello", "version": 1, "code": code, "name": "Raw", "token": token})
}

/// A program, which may be dead, and its disk. Machine 0 is the host.
#[derive(Default)]
pub struct Machine {
    pub program: Option<Box<dyn Endpoint>>,
    pub disk: Option<String>,
    pub ticket: Option<SeatTicket>,
    pub journal: Replayed,
    /// Whether its writes fail.
    pub is_full: bool,
    writing: Option<(Duration, Unsaved)>,
    /// What a table makes of the views of protocol 2.
    pub session: Session,
    pub views: Vec<baize_game::View>,
    pub emotes: Vec<(baize_game::Seat, Emote)>,
    pub news: Vec<(String, TableNews)>,
    pub shown: Vec<View>,
    pub refused: Vec<Refusal>,
    pub heard: Vec<Vec<u8>>,
    /// Whether its player moves, and agrees to the next round.
    pub plays: bool,
    answered: usize,
}

impl Machine {
    pub fn running(program: impl Endpoint + 'static) -> Machine {
        Machine {
            program: Some(Box::new(program)),
            ..Machine::default()
        }
    }

    fn write(&mut self, unsaved: Unsaved) {
        match unsaved {
            _ if self.is_full => {}
            Unsaved::Tricks(role) => {
                let venue = venue(1);
                self.disk = Some(Save::format().encode(&Save { venue, role }).unwrap());
            }
            Unsaved::Seat(ticket) => self.ticket = Some(ticket),
            Unsaved::Tables(all) => all.into_iter().for_each(|it| self.journal.apply(it)),
        }
    }

    /// Draws what has come, and makes a random move if its player plays.
    fn attend(&mut self, seed: u64) -> Option<()> {
        let (program, session) = (self.program.as_mut()?, &mut self.session);
        while session.next_beat().is_some() {
            session.looks(None);
            session.choices();
        }
        let view = session.latest().filter(|_| self.plays)?;
        let seat = view.seat?;
        if view.to_move.is_empty() && !view.standing.over {
            program.act(Action::Ready);
        }
        let moves = session.legal_moves(seat);
        let choice = moves.get(seed as usize % moves.len().max(1))?;
        session.play(seat, choice).unwrap();
        assert!(program.act(Action::Play(&session.take_request().unwrap())));
        Some(())
    }
}

pub struct Wire {
    peer: Peer,
    /// `None` for one that a test speaks on by hand.
    guest: Option<usize>,
    up: VecDeque<(Duration, Option<Vec<u8>>)>,
    down: VecDeque<(Duration, Option<Vec<u8>>)>,
    pub open_at_host: bool,
    open_at_guest: bool,
    /// It carries nothing, and tells nobody.
    pub cut: bool,
    heard: Vec<Value>,
}

pub struct World {
    pub now: Duration,
    /// When the host's own clock began.
    pub started: Duration,
    pub machines: Vec<Machine>,
    pub wires: Vec<Wire>,
    pub dice: Pcg64Mcg,
    pub longest_delay: Duration,
    pub longest_write: Duration,
    pub chance_of_twice: f64,
    /// Where the next connections come from.
    pub address: Option<IpAddr>,
}

impl World {
    pub fn new(rules: Rules, served: bool, seed: u64) -> World {
        let player = (!served).then_some("Ada");
        let host = Host::new(rules, "A game", CODE, player, entropy(seed)).unwrap();
        World::hosted_by(host, seed)
    }

    pub fn hosted_by(host: impl Endpoint + 'static, seed: u64) -> World {
        World {
            now: Duration::ZERO,
            machines: vec![Machine::running(host)],
            address: None,
            started: Duration::ZERO,
            wires: Vec::new(),
            dice: Pcg64Mcg::seed_from_u64(!seed),
            longest_delay: Duration::ZERO,
            longest_write: Duration::ZERO,
            chance_of_twice: 0.0,
        }
    }

    /// A table whose seats are all taken.
    pub fn seated(rules: Rules, served: bool, seed: u64) -> World {
        let mut world = World::new(rules, served, seed);
        for _ in 0..1 + usize::from(served) {
            world.join(CODE, "Ben");
        }
        world.wait(0.2);
        world
    }

    pub fn join(&mut self, code: &str, name: &str) -> usize {
        let guest = Guest::new(code, name, None, entropy(self.dice.random()), self.now);
        self.machines.push(Machine::running(guest));
        self.machines.len() - 1
    }

    pub fn program(&mut self, machine: usize) -> &mut dyn Endpoint {
        self.machines[machine].program.as_deref_mut().unwrap()
    }

    pub fn report(&self, machine: usize) -> Report {
        self.machines[machine]
            .program
            .as_ref()
            .unwrap()
            .report(self.clock(machine))
    }

    fn clock(&self, machine: usize) -> Duration {
        self.now - [self.started, Duration::ZERO][machine.min(1)]
    }

    pub fn status(&self, machine: usize) -> Status {
        self.report(machine).status
    }

    pub fn view(&self, machine: usize) -> &View {
        self.machines[machine].shown.last().unwrap()
    }

    pub fn game(&mut self) -> Match {
        trick_match(self.program(0))
    }

    pub fn save(&self, machine: usize) -> Option<Save> {
        let text = self.machines[machine].disk.as_ref()?;
        Some(
            Save::format()
                .decode(text.as_bytes())
                .unwrap()
                .try_into()
                .unwrap(),
        )
    }

    pub fn all_play(&mut self, plays: bool) {
        self.machines
            .iter_mut()
            .for_each(|machine| machine.plays = plays);
    }

    /// Ends a program without a word. A write that had begun may or may not have got through.
    pub fn kill(&mut self, index: usize) {
        let machine = &mut self.machines[index];
        machine.program = None;
        let written = machine.writing.take().filter(|_| self.dice.random());
        written
            .into_iter()
            .for_each(|(_, unsaved)| machine.write(unsaved));
        machine.session = Session::default();
        for wire in &mut self.wires {
            wire.open_at_host &= index != 0;
            wire.open_at_guest &= wire.guest != Some(index);
        }
    }

    /// Starts a program again from what is on its disk.
    pub fn restart(&mut self, index: usize) {
        let entropy = entropy(self.dice.random());
        self.machines[index].program = Some(match self.save(index).unwrap().role {
            SavedEndpoint::Host(table) => Box::new(Host::resume(*table, entropy)),
            SavedEndpoint::Guest(ticket) => Box::new(Guest::resume(*ticket, entropy, self.now)),
        });
    }

    /// Opens a connection for [`World::say`].
    pub fn call(&mut self) -> usize {
        self.connect(None);
        self.wires.len() - 1
    }

    /// Sends messages by hand, all in one frame, and returns the answers other than pings.
    pub fn say_all(&mut self, wire: usize, messages: &[Vec<u8>]) -> Vec<Value> {
        let now = self.now;
        self.wires[wire]
            .up
            .extend(messages.iter().map(|bytes| (now, Some(bytes.clone()))));
        self.wait(0.06);
        let heard = self.wires[wire].heard.drain(..);
        heard.filter(|reply| reply["type"] != "ping").collect()
    }

    pub fn say(&mut self, wire: usize, message: &Value) -> Value {
        let answers = self.say_all(wire, &[message.to_string().into_bytes()]);
        answers.last().cloned().unwrap_or_default()
    }

    pub fn wait(&mut self, seconds: f64) {
        let until = self.now + Duration::from_secs_f64(seconds);
        while self.now < until {
            self.frame();
        }
    }

    pub fn run_until(&mut self, done: impl Fn(&World) -> bool) {
        let limit = self.now + Duration::from_secs(600);
        while !done(self) {
            assert!(self.now < limit, "the table is stuck");
            self.frame();
        }
    }

    pub fn is_over_at(&self, machine: usize) -> bool {
        let program = self.machines[machine].program.as_ref();
        program
            .and_then(|p| p.report(self.now).score)
            .is_some_and(|s| s.over)
    }

    pub fn finish(&mut self) {
        self.all_play(true);
        self.run_until(|world| (0..world.machines.len()).all(|m| world.is_over_at(m)));
        self.wait(0.1);
    }

    pub fn frame(&mut self) {
        self.now += FRAME;
        self.deliver();
        for index in 0..self.machines.len() {
            self.run(index);
        }
    }

    fn deliver(&mut self) {
        let (now, at_host) = (self.now, self.clock(0));
        for wire in self.wires.iter_mut().filter(|wire| !wire.cut) {
            while let Some((_, message)) = wire.up.pop_front_if(|next| next.0 <= now) {
                let host = self.machines[0].program.as_mut();
                match (host.filter(|_| wire.open_at_host), message) {
                    (Some(host), Some(bytes)) => host.receive(wire.peer, &bytes, at_host),
                    (Some(host), None) => host.disconnected(wire.peer, at_host),
                    (None, _) => {}
                }
            }
            while let Some((_, message)) = wire.down.pop_front_if(|next| next.0 <= now) {
                let Some(index) = wire.guest else {
                    wire.heard
                        .extend(message.map(|b| serde_json::from_slice::<Value>(&b).unwrap()));
                    continue;
                };
                let Machine { program, heard, .. } = &mut self.machines[index];
                match (program.as_mut().filter(|_| wire.open_at_guest), message) {
                    (Some(guest), Some(bytes)) => {
                        guest.receive(HOST, &bytes, now);
                        heard.push(bytes);
                    }
                    (Some(guest), None) => guest.disconnected(HOST, now),
                    (None, _) => {}
                }
            }
        }
    }

    fn run(&mut self, index: usize) -> Option<()> {
        let (now, machine) = (self.clock(index), &mut self.machines[index]);
        if machine.session.is_following() {
            machine.attend(self.dice.random());
        }
        let program = machine.program.as_mut()?;
        if machine.plays && machine.answered < machine.shown.len() {
            machine.answered = machine.shown.len();
            let view = machine.shown.last()?;
            match Level::Random.choose(view, self.dice.random()) {
                Some(choice) => drop(program.act(Action::Play(&choice.to_string()))),
                None if !view.standing?.over => drop(program.act(Action::Ready)),
                None => {}
            }
        }
        program.tick(now);
        if let Some(unsaved) = program.take_save() {
            let done = now + self.longest_write.mul_f64(self.dice.random());
            machine.writing = Some((done, unsaved));
        }
        if let Some((_, unsaved)) = machine.writing.take_if(|write| write.0 <= now) {
            program.saved(!machine.is_full);
            machine.write(unsaved);
        }
        while let Some(output) = self.program(index).poll() {
            match output {
                Output::Send(peer, bytes) => {
                    if self.dice.random_bool(self.chance_of_twice) {
                        self.put(index, peer, Some(bytes.clone()));
                    }
                    self.put(index, peer, Some(bytes));
                }
                Output::Close(peer) => drop(self.put(index, peer, None)),
                Output::Dial => {
                    self.put(index, HOST, None);
                    self.connect(Some(index));
                }
                Output::Show(view) => self.machines[index].shown.push(*view),
                Output::MoveRefused(reason) => self.machines[index].refused.push(reason),
                Output::Present(shown) => {
                    let machine = &mut self.machines[index];
                    machine.views.push(shown.view.clone());
                    let own = shown.view.seat.unwrap_or(baize_game::Seat::FIRST);
                    machine
                        .session
                        .seat(own, shown.view.seat.into_iter().collect());
                    machine.session.follow_view(*shown);
                }
                Output::Clear => self.machines[index].session.stop(),
                Output::Emoted(seat, emote) => self.machines[index].emotes.push((seat, emote)),
                Output::News(code, news) => self.machines[index].news.push((code, news)),
                Output::PeerRefused(_) | Output::Adopt(_) | Output::Describe(..) => {}
            }
        }
        Some(())
    }

    /// Sends a message, or with `None` closes the sender's end.
    fn put(&mut self, sender: usize, peer: Peer, message: Option<Vec<u8>>) -> Option<()> {
        let due = self.now + self.longest_delay.mul_f64(self.dice.random());
        let (queue, open) = self.wires.iter_mut().rev().find_map(|wire| match sender {
            0 => (wire.peer == peer).then_some((&mut wire.down, &mut wire.open_at_host)),
            _ => (wire.guest == Some(sender)).then_some((&mut wire.up, &mut wire.open_at_guest)),
        })?;
        if *open {
            *open = message.is_some();
            queue.push_back((due, message));
        }
        Some(())
    }

    fn connect(&mut self, guest: Option<usize>) -> Option<()> {
        let (now, peer) = (self.now, self.wires.len() as Peer + 2);
        let at_host = self.clock(0);
        (self.machines[0].program.as_mut()?).connected(peer, self.address, at_host);
        self.wires.push(Wire {
            peer,
            guest,
            up: VecDeque::new(),
            down: VecDeque::new(),
            open_at_host: true,
            open_at_guest: true,
            cut: false,
            heard: Vec::new(),
        });
        self.program(guest?).connected(HOST, None, now);
        Some(())
    }
}

pub fn trick_match(host: &dyn Endpoint) -> Match {
    match host.record() {
        Some(SavedMatch::Tricks(record)) => record.game,
        other => panic!("{other:?} is no trick game"),
    }
}

/// The match as it stood after each deal and each move.
pub fn positions(game: &Match) -> Vec<Match> {
    let mut replay = Match::new(game.rules(), game.rounds()[0].deal()).unwrap();
    let mut all = Vec::new();
    for (number, round) in game.rounds().iter().enumerate() {
        if number > 0 {
            replay.next_round(round.deal()).unwrap();
        }
        all.push(replay.clone());
        for choice in round.moves() {
            replay.play(choice).unwrap();
            all.push(replay.clone());
        }
    }
    all
}
