//! A stranger's hello: which table it means, and whether it gets in.

use std::collections::BTreeSet;
use std::time::Duration;

use super::message::{Hello, Request, VERSION, Want};
use super::server::{Server, TableNews};
use super::table::{Kind, Table, Viewer};
use crate::{GameName, Peer, Refusal, random_code, text, tidy_code};

const MOST_SPECTATORS: usize = 32;

enum Rejection {
    Refused(Refusal),
    /// With the game that the guest would need.
    OtherGame(GameName),
}

impl From<Refusal> for Rejection {
    fn from(reason: Refusal) -> Rejection {
        Rejection::Refused(reason)
    }
}

impl Server {
    /// Answers a stranger's one message.
    pub(super) fn greet(&mut self, peer: Peer, request: Result<Request, Refusal>, now: Duration) {
        let mut hello = match request {
            Ok(Request::Hello(hello)) => hello,
            other => {
                let reason = other.err().unwrap_or(Refusal::NotSeated);
                return self
                    .door
                    .send_away(peer, reason, now, &mut self.desk.outbox);
            }
        };
        hello.code = tidy_code(&hello.code);
        match self.admit(peer, &hello, now) {
            Ok(()) => {}
            Err(Rejection::Refused(reason)) => {
                self.door
                    .send_away(peer, reason, now, &mut self.desk.outbox);
            }
            Err(Rejection::OtherGame(game)) => {
                let (reason, theirs) = match hello.version {
                    VERSION => (Refusal::OtherGame, hello.game.label(&game)),
                    other => (Refusal::WrongVersion, format!("protocol {other}")),
                };
                let ours = game.label(&hello.game);
                let words = format!("The table plays {ours}, and the guest has {theirs}");
                (self.door).name_game(peer, (reason, words), game, now, &mut self.desk.outbox);
            }
        }
    }

    fn admit(&mut self, peer: Peer, hello: &Hello, now: Duration) -> Result<(), Rejection> {
        let check_game = |game: &GameName| match hello.version == VERSION && hello.game.fits(game) {
            true => Ok(()),
            false => Err(Rejection::OtherGame(game.clone())),
        };
        // Neither needs the code, and so neither counts as a guess.
        if self.desk.games.len() == 1 || hello.version != VERSION {
            check_game(&self.desk.games[0].1.game)?;
        }
        let is_known = |table: &&Table| {
            table.seat_of(hello.token).is_some()
                || table.viewers.iter().any(|it| it.token == hello.token)
        };
        let id = match self.tables.values().find(is_known) {
            Some(table) => {
                check_game(&table.setting.game)?;
                self.oust(table.id, peer, hello, now)?
            }
            None if hello.want == Want::Back => Err(Refusal::TableGone)?,
            None => {
                self.check_room(peer)?;
                match self.find_by_code(peer, hello, now)? {
                    Some(table) => check_game(&table.setting.game).map(|()| table.id)?,
                    None => {
                        let offering = self.desk.find_game(&hello.game).unwrap_or(0);
                        check_game(&self.desk.games[offering].1.game)?;
                        self.find_or_open(offering, peer, hello)?
                    }
                }
            }
        };
        Ok(self.let_in(id, peer, hello, now)?)
    }

    /// Sends away the connection that had this token before.
    fn oust(&mut self, id: u64, peer: Peer, hello: &Hello, now: Duration) -> Result<u64, Refusal> {
        let viewers = &mut self.tables.get_mut(&id).ok_or(Refusal::TableGone)?.viewers;
        if let Some(index) = viewers.iter().position(|it| it.token == hello.token) {
            if self.door.is_newer(viewers[index].peer, peer) {
                return Err(Refusal::Replaced);
            }
            let holder = viewers.remove(index).peer;
            (self.door).send_away(holder, Refusal::Replaced, now, &mut self.desk.outbox);
        }
        Ok(id)
    }

    fn check_room(&self, peer: Peer) -> Result<(), Refusal> {
        let (settings, origin) = (&self.desk.settings, self.door.origin(peer));
        let alike = (self.door.members()).filter(|&(other, _)| self.door.origin(other) == origin);
        let is_full = self.door.members().count() >= settings.most_connections
            || (!origin.is_shared() && alike.count() >= settings.most_per_address);
        (!is_full).then_some(()).ok_or(Refusal::TooManyConnections)
    }

    /// `None` if the guest names no table.
    fn find_by_code(
        &mut self,
        peer: Peer,
        hello: &Hello,
        now: Duration,
    ) -> Result<Option<&Table>, Refusal> {
        let is_for_any =
            hello.want == Want::New || (hello.want == Want::Seat && hello.code.is_empty());
        if is_for_any && self.desk.settings.only_table.is_none() {
            return Ok(None);
        }
        let fits = |table: &&Table| table.code.is_empty() || table.code == hello.code;
        let found = self.tables.values().find(fits);
        (self.door).try_code(peer, &hello.code, found.is_some(), now)?;
        Ok(found)
    }

    fn find_or_open(&mut self, offering: usize, peer: Peer, hello: &Hello) -> Result<u64, Refusal> {
        let settings = &self.desk.settings;
        let is_waiting = |table: &&Table| {
            (table.kind, table.offering, hello.want) == (Kind::Open, offering, Want::Seat)
                && hello.seats.is_none_or(|seats| seats == table.setting.seats)
                && table.play.is_none()
                && table.free_seat(settings).is_some()
        };
        if let Some(table) = self.tables.values().find(is_waiting) {
            return Ok(table.id);
        }
        let maker = self.door.origin(peer);
        let made = self.tables.values().filter(|table| table.maker == maker);
        if self.tables.len() >= settings.most_tables
            || (!maker.is_shared() && made.count() >= settings.most_per_address)
        {
            return Err(Refusal::TooManyTables);
        }
        let (game, usual) = &self.desk.games[offering];
        let setting = match hello.seats.filter(|&seats| seats != usual.seats) {
            Some(seats) => game.setting(Some(seats)).map_err(|_| Refusal::SeatCount)?,
            None => usual.clone(),
        };
        let kind = match hello.want {
            Want::New => Kind::Private,
            _ => Kind::Open,
        };
        let code = loop {
            let code = tidy_code(&settings.code_prefix) + &random_code(&mut self.desk.entropy);
            if self.tables.values().all(|table| table.code != code) {
                break code;
            }
        };
        let table = Table::new(self.new_id(), code, kind, offering, setting);
        Ok(self.add(Table { maker, ..table }, TableNews::Opened))
    }

    fn let_in(&mut self, id: u64, peer: Peer, hello: &Hello, now: Duration) -> Result<(), Refusal> {
        let table = self.tables.get_mut(&id).ok_or(Refusal::TableGone)?;
        let (held, free) = (
            table.seat_of(hello.token),
            table.free_seat(&self.desk.settings),
        );
        let watches = held.is_none() && hello.want == Want::Watch;
        if watches && table.spectators() >= MOST_SPECTATORS {
            return Err(Refusal::TooManyConnections);
        } else if !watches && held.or(free).is_none() {
            return Err(Refusal::NoSeat);
        }
        table.viewers.push(Viewer {
            peer,
            name: text::name(&hello.name),
            token: hello.token,
            described: BTreeSet::new(),
            next_emote: now,
        });
        match held {
            Some(seat) => table.welcome_back(seat, now),
            None if watches => {}
            None => table.seat(table.viewers.len() - 1, free, &mut self.desk),
        }
        if !watches {
            (table.attended, table.active) = (now, now);
        }
        self.door.let_in(peer, id);
        self.at_table(id, now, |table, desk| table.tell_newcomer(desk, now))
    }
}
