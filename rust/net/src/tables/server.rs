use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use baize_presenter::SavedMatch;
use baize_store::{Entry, Format};
use serde::Serialize;

use super::bots::Bots;
use super::message::{Closing, Reply, Request};
use super::saving::SavedTable;
use super::table::{Kind, Table, Trouble, broken};
use super::{Offering, ServerSettings, Setting};
use crate::door::{Door, Stage, refuse};
use crate::outbox::Outbox;
use crate::secret::Token;
use crate::{
    Action, Endpoint, Entropy, GameName, Output, Peer, Refusal, Report, Score, Status, Unsaved,
    tidy_code,
};

/// Connections that have yet to say hello. After a restart every player calls at once.
const MOST_STRANGERS: usize = 512;

/// The referee of protocol 2. It runs each table's rules and bots, and tells each connection only
/// what its seat may see.
pub struct Server {
    pub(super) tables: BTreeMap<u64, Table>,
    pub(super) door: Door<u64>,
    pub(super) desk: Desk,
    bots: Bots,
    last_id: u64,
    is_saving: bool,
}

/// What all the tables share.
pub(super) struct Desk {
    pub settings: ServerSettings,
    /// Each with what its tables usually play.
    pub games: Vec<(Box<dyn Offering>, Setting)>,
    pub outbox: Outbox,
    pub entropy: Entropy,
    pub decided: Option<SavedMatch>,
    entries: Vec<Entry>,
    moves: u64,
    matches: u64,
}

/// What a server has to say of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableNews {
    /// It is new, and plays this.
    Opened(GameName),
    /// It was in the journal, and goes on.
    Resumed(GameName),
    /// It is in the journal, and is left there for this reason.
    NotResumed(String),
    /// A match began.
    Started,
    /// A match ended.
    Decided(Score),
    /// It has been cleared away. If its rules went wrong, the words say how.
    Closed(Closing, String),
}

/// How busy a server is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// Its tables.
    pub tables: usize,
    /// Those with an unfinished match.
    pub playing: usize,
    /// The players and spectators that are connected.
    pub connections: usize,
    /// The spectators among them.
    pub spectators: usize,
    /// The moves made since it started.
    pub moves: u64,
    /// The matches finished since it started.
    pub matches: u64,
    /// Whether the last write succeeded.
    pub saving: bool,
}

impl Desk {
    /// Lets nothing further out until this is on the disk.
    pub fn write(&mut self, entry: Entry) {
        self.entries.push(entry);
        self.outbox.save_first();
    }

    pub fn report(&mut self, table: &Table, news: TableNews) {
        self.matches += u64::from(matches!(news, TableNews::Decided(_)));
        self.outbox.push(Output::News(table.code.clone(), news));
    }

    pub fn count_move(&mut self) {
        self.moves += 1;
    }

    /// The game with this id, and with this title if there are several.
    pub fn find_game(&self, wanted: &GameName) -> Option<usize> {
        let games = self.games.iter().map(|(_, usual)| &usual.game).enumerate();
        let alike = games.filter(|(_, game)| game.id == wanted.id);
        Some(alike.min_by_key(|(_, game)| game.title != wanted.title)?.0)
    }
}

impl Server {
    /// The name and version that its journal carries.
    pub fn format() -> Format {
        Format::new("baize-tables", 1)
    }

    /// Takes up the tables that a journal has `saved`, or says in a sentence why it cannot serve.
    pub fn new(
        games: Vec<Box<dyn Offering>>,
        settings: ServerSettings,
        saved: BTreeMap<u64, Vec<String>>,
        entropy: Entropy,
    ) -> Result<Server, String> {
        Server::for_player(games, settings, saved, None, entropy)
    }

    /// With a `player`, a saved table is taken up only if they sit at it.
    pub(super) fn for_player(
        games: Vec<Box<dyn Offering>>,
        mut settings: ServerSettings,
        saved: BTreeMap<u64, Vec<String>>,
        player: Option<Token>,
        entropy: Entropy,
    ) -> Result<Server, String> {
        let with_setting = |game: Box<dyn Offering>| match game.setting(None)? {
            Setting { seats, game, .. } if settings.bots >= seats => Err(format!(
                "{} bots leave no seat for a person, as {:?} has {seats}.",
                settings.bots, game.id
            )),
            usual => Ok((game, usual)),
        };
        let games: Vec<_> = games
            .into_iter()
            .map(with_setting)
            .collect::<Result<_, _>>()?;
        if games.is_empty() {
            return Err("There is no game to serve.".to_owned());
        }
        settings.only_table = settings.only_table.as_deref().map(tidy_code);
        let mut server = Server {
            tables: BTreeMap::new(),
            door: Door::new(MOST_STRANGERS, settings.only_table.is_some()),
            desk: Desk {
                settings,
                games,
                outbox: Outbox::default(),
                entropy,
                decided: None,
                entries: Vec::new(),
                moves: 0,
                matches: 0,
            },
            bots: Bots::new(),
            last_id: saved.keys().max().map_or(0, |&id| id.min(u64::MAX / 2)),
            is_saving: true,
        };
        for (id, entries) in saved {
            if let Err((code, cause)) = server.resume(id, &entries, player) {
                (server.desk.outbox).push(Output::News(code, TableNews::NotResumed(cause)));
            }
        }
        server.lay_only_table();
        Ok(server)
    }

    fn resume(
        &mut self,
        id: u64,
        entries: &[String],
        player: Option<Token>,
    ) -> Result<(), (String, String)> {
        let saved = SavedTable::read(entries).map_err(|cause| (format!("#{id}"), cause))?;
        let (code, only) = (saved.code.clone(), self.desk.settings.only_table.as_ref());
        if only.is_some() != (saved.kind == Kind::Only) {
            return Err((
                code,
                "it is from a server that was started in another way".to_owned(),
            ));
        }
        let mut tokens = saved.people.iter().flatten().map(|person| person.token);
        let (is_only, usual) = (only.is_some(), &self.desk.games[0].1);
        if is_only && saved.setting.game.id != usual.game.id {
            // Its host may yet come back to that game.
            return Ok(());
        }
        let is_own = only == Some(&code) && player.is_none_or(|own| tokens.any(|it| it == own));
        if is_only && !is_own {
            self.desk.write(Entry::End(id));
            return Ok(());
        }
        let table = saved
            .resume(id, &self.desk)
            .map_err(|cause| (code, cause))?;
        if is_only && !table.is_running() && table.setting != *usual {
            self.desk.write(Entry::End(id));
            return Ok(());
        }
        self.add(table, TableNews::Resumed);
        if is_only {
            self.at_table(id, Duration::ZERO, |table, desk| table.report_result(desk))
                .ok();
        }
        Ok(())
    }

    fn lay_only_table(&mut self) {
        if let Some(code) = self
            .desk
            .settings
            .only_table
            .clone()
            .filter(|_| self.tables.is_empty())
        {
            let table = Table::new(
                self.new_id(),
                code,
                Kind::Only,
                0,
                self.desk.games[0].1.clone(),
            );
            self.add(table, TableNews::Opened);
        }
    }

    pub(super) fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub(super) fn add(&mut self, table: Table, news: fn(GameName) -> TableNews) -> u64 {
        let id = table.id;
        self.desk.report(&table, news(table.setting.game.clone()));
        self.tables.insert(id, table);
        id
    }

    /// Works at a table, and closes it if that calls for it.
    pub(super) fn at_table(
        &mut self,
        id: u64,
        now: Duration,
        work: impl FnOnce(&mut Table, &mut Desk) -> Result<(), Trouble>,
    ) -> Result<(), Refusal> {
        let table = self.tables.get_mut(&id).ok_or(Refusal::TableGone)?;
        match work(table, &mut self.desk) {
            Ok(()) => {}
            Err(Trouble::Refused(reason)) => return Err(reason),
            Err(Trouble::Closes(reason, words)) => {
                self.close(id, reason, words, now);
                self.lay_only_table();
            }
        }
        Ok(())
    }

    fn close(&mut self, id: u64, reason: Closing, words: String, now: Duration) {
        let Some(table) = self.tables.remove(&id) else {
            return;
        };
        self.desk.write(Entry::End(id));
        table.tell_all(&Reply::Closed { reason }, &mut self.desk);
        (table.viewers.iter()).for_each(|viewer| self.door.show_out(viewer.peer, now));
        self.desk.report(&table, TableNews::Closed(reason, words));
    }

    fn miss(&mut self, id: u64, peer: Peer, now: Duration) {
        if let Some(table) = self.tables.get_mut(&id) {
            table.miss(peer, &mut self.desk, now);
        }
    }

    fn answer(&mut self, id: u64, peer: Peer, request: Result<Request, Refusal>, now: Duration) {
        let obey = |server: &mut Server, request: &Request| {
            server.at_table(id, now, |table, desk| table.obey(peer, request, desk, now))
        };
        // A legal move never counts towards the limit.
        let refused_move = match &request {
            Ok(made @ Request::Move { step, .. }) => match obey(self, made) {
                Ok(()) => return,
                Err(reason) => Some((reason, *step)),
            },
            _ => None,
        };
        let outbox = &mut self.desk.outbox;
        match (refused_move, request) {
            _ if !self.door.admits(peer, now, outbox) => {}
            (Some((reason, step)), _) => refuse(peer, reason, Some(step), outbox),
            (_, Ok(Request::Ping { stamp })) => outbox.send(peer, &Reply::Pong { stamp }),
            (_, Ok(Request::Pong { stamp })) => self.door.pong(peer, stamp, now),
            (_, Ok(leave @ Request::Leave)) => {
                obey(self, &leave).ok();
                self.door.close(peer, &mut self.desk.outbox);
            }
            (_, request) => {
                if let Err(reason) = request.and_then(|request| obey(self, &request)) {
                    refuse(peer, reason, None, &mut self.desk.outbox);
                }
            }
        }
    }

    fn only_table(&self) -> Option<&Table> {
        self.tables
            .values()
            .next()
            .filter(|it| it.kind == Kind::Only)
    }
}

impl Endpoint for Server {
    fn connected(&mut self, peer: Peer, address: Option<IpAddr>, now: Duration) {
        self.disconnected(peer, now);
        self.door.open(peer, address, now, &mut self.desk.outbox);
    }

    fn disconnected(&mut self, peer: Peer, now: Duration) {
        if let Some(id) = self.door.forget(peer) {
            self.miss(id, peer, now);
        }
    }

    fn receive(&mut self, peer: Peer, bytes: &[u8], now: Duration) {
        match self.door.hear(peer, now) {
            None | Some(Stage::Parting(_)) => {}
            Some(Stage::Stranger(_)) => self.greet(peer, Request::decode(bytes), now),
            Some(Stage::Member(id)) => self.answer(id, peer, Request::decode(bytes), now),
        }
    }

    fn tick(&mut self, now: Duration) {
        for (peer, id) in self.door.watch(now, &mut self.desk.outbox) {
            self.miss(id, peer, now);
        }
        let mut troubled = Vec::new();
        for (&id, table) in &mut self.tables {
            troubled.extend(
                table
                    .keep_time(&mut self.desk, now)
                    .err()
                    .map(|it| (id, it)),
            );
            if table.due_bot(&self.desk.settings, now).is_some() {
                self.bots.ask(id);
            }
        }
        for (id, trouble) in troubled {
            self.at_table(id, now, |_, _| Err(trouble)).ok();
        }
        for (id, seat, choice) in self.bots.think(&self.tables, &mut self.desk, now) {
            let make = |table: &mut Table, desk: &mut Desk| {
                table.make_move(seat, &choice.map_err(broken)?, desk, now)
            };
            self.at_table(id, now, make).ok();
        }
    }

    fn act(&mut self, _: Action<'_>) -> bool {
        false
    }

    fn leave(&mut self) {
        for id in Vec::from_iter(self.tables.keys().copied()) {
            self.close(id, Closing::HostLeft, String::new(), Duration::ZERO);
        }
        self.door.clear().for_each(drop);
    }

    fn take_save(&mut self) -> Option<Unsaved> {
        let due = self.desk.outbox.start_save();
        due.then(|| Unsaved::Tables(std::mem::take(&mut self.desk.entries)))
    }

    fn saved(&mut self, succeeded: bool) {
        self.is_saving = succeeded;
        if !succeeded {
            self.tables.values_mut().for_each(|it| it.is_unsaved = true);
        }
        self.desk.outbox.saved();
    }

    fn poll(&mut self) -> Option<Output> {
        self.desk.outbox.pop()
    }

    fn report(&self, now: Duration) -> Report {
        let only = self.only_table();
        Report {
            status: match self.tables.values().any(|table| table.play.is_some()) {
                true => Status::Playing,
                false => Status::Waiting,
            },
            title: self.desk.games[0].1.game.title.clone(),
            players: only.map_or_else(Vec::new, |table| table.players(&self.desk)),
            spectators: only.map_or(0, Table::spectators),
            latency: only.and_then(|_| self.door.latency(now, |peer| peer >= 0)),
            ..Report::default()
        }
    }

    fn record(&self) -> Option<SavedMatch> {
        let own = self
            .only_table()
            .and_then(|it| Some(it.record(it.play.as_ref()?)));
        own.or_else(|| self.desk.decided.clone())
    }

    fn counts(&self) -> Option<Counts> {
        let tables = || self.tables.values();
        Some(Counts {
            tables: self.tables.len(),
            playing: tables().filter(|table| table.is_running()).count(),
            connections: tables().map(|table| table.viewers.len()).sum(),
            spectators: tables().map(Table::spectators).sum(),
            moves: self.desk.moves,
            matches: self.desk.matches,
            saving: self.is_saving,
        })
    }
}
