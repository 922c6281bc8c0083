//! Starting a session of protocol 2: as a player at a table of its own, as a guest, or as a server.

use std::collections::BTreeMap;
use std::time::Duration;

use baize_net::{
    Client, GameName, Offering, PlayingServer, SavedSeat, SeatTicket, Server, ServerSettings, Slot,
    TrickOffering, Venue, Want,
};
use baize_store::Journal;
use baize_tricks::{Rules, RulesFile};
use godot::prelude::*;

use super::NetworkTable;
use super::obstacle::Obstacle;
use super::opening::{Settings, entropy};
use super::saves::Saves;
use super::session::NetSession;
use super::table::save_slots;
use crate::game::{AnyGame, BaizeGame, GameOffering};
use crate::manager::Manager;
use crate::tricks::TrickRules;
use crate::{plain_data, script};

/// A game as a script or a manager names it.
pub enum Chosen {
    Game(Gd<BaizeGame>, i64),
    /// Null rules are Grid Trumps.
    Tricks(Option<Gd<TrickRules>>),
}

type SavedTables = BTreeMap<u64, Vec<String>>;

impl Chosen {
    pub fn by(manager: &Gd<Manager>) -> Chosen {
        let manager = manager.bind();
        match manager.chosen_game() {
            Some((game, seats)) => Chosen::Game(game, seats),
            None => Chosen::Tricks(manager.trick_rules()),
        }
    }

    pub fn name(&self) -> GameName {
        match self {
            Chosen::Game(game, _) => AnyGame::name(game),
            Chosen::Tricks(rules) => {
                let title = rules.as_ref().map(|rules| rules.bind().title.to_string());
                GameName::of_tricks(&title.unwrap_or_default())
            }
        }
    }

    fn offering(&self) -> Result<Box<dyn Offering>, String> {
        Ok(match self {
            Chosen::Game(game, seats) => Box::new(GameOffering::new(game, *seats)?),
            Chosen::Tricks(rules) => {
                let rules =
                    (rules.as_ref()).map_or(Ok(Rules::default()), |it| it.bind().to_rules());
                Box::new(TrickOffering(RulesFile::new(self.name().title, rules?)))
            }
        })
    }
}

impl NetworkTable {
    pub(super) fn open_table(this: &Gd<Self>, port: i64, game: &Chosen) -> bool {
        Self::open(this, |settings| {
            let venue = settings.venue(&settings.bind_address, port)?;
            let (slot, ticket) = Self::find_ticket(this, &settings, &venue, game, None);
            Self::host_with(this, &settings, SavedSeat { venue, ticket }, slot, game)
        })
    }

    pub(super) fn open_client(
        this: &Gd<Self>,
        address: &GString,
        port: i64,
        game: &Chosen,
        want: Want,
    ) -> bool {
        Self::open(this, |settings| {
            let venue = settings.host_at(address, port)?;
            let (slot, ticket) = Self::find_ticket(this, &settings, &venue, game, Some(want));
            let seats = match *game {
                Chosen::Game(_, seats) if want == Want::New => seats.try_into().ok(),
                _ => None,
            };
            let client = Client::new(ticket, game.name(), want, seats, Duration::ZERO);
            let saves = Saves::of(slot);
            Ok(NetSession::new(
                Box::new(client),
                settings.link(&venue),
                saves,
            ))
        })
    }

    pub(super) fn open_seat(this: &Gd<Self>, game: &Chosen) -> bool {
        Self::open(this, |settings| {
            let slots = save_slots(&settings.folder);
            let slot = slots.and_then(|slots| slots.unfinished_seat(&game.name().id));
            let seat: SavedSeat = Self::load(this, slot.as_ref()).ok_or(Obstacle::NoSave)?;
            if seat.ticket.hosts {
                return Self::host_with(this, &settings, seat, slot, game);
            }
            let client = Client::new(seat.ticket, game.name(), Want::Back, None, Duration::ZERO);
            let link = settings.link(&seat.venue);
            Ok(NetSession::new(Box::new(client), link, Saves::of(slot)))
        })
    }

    /// With `is_for_many`, players open tables of any of the games. Otherwise there is one table.
    pub(super) fn open_server(
        this: &Gd<Self>,
        port: i64,
        games: &[Chosen],
        is_for_many: bool,
    ) -> bool {
        let who = script::describe(this);
        Self::open(this, |settings| {
            let venue = settings.venue(&settings.bind_address, port)?;
            let games = games.iter().map(Chosen::offering).collect::<Result<_, _>>();
            let games = games.map_err(|problem| unplayable(&who, &problem))?;
            let link = settings.listen(&venue, is_for_many)?;
            let (journal, saved) = Self::open_journal(this, &settings, venue.port)?;
            let settings = ServerSettings {
                only_table: (!is_for_many).then_some(settings.code),
                ..settings.server
            };
            let server = Server::new(games, settings, saved, entropy());
            let server = server.map_err(|problem| unplayable(&who, &problem))?;
            Ok(NetSession::new(
                Box::new(server),
                link,
                Saves::new(None, journal),
            ))
        })
    }

    fn host_with(
        this: &Gd<Self>,
        settings: &Settings,
        SavedSeat { venue, ticket }: SavedSeat,
        slot: Option<Slot>,
        game: &Chosen,
    ) -> Result<NetSession, Obstacle> {
        let who = "A NetworkTable";
        let game = game
            .offering()
            .map_err(|problem| unplayable(who, &problem))?;
        let link = settings.listen(&venue, false)?;
        let (journal, saved) = Self::open_journal(this, settings, venue.port)?;
        let host = PlayingServer::new(game, settings.server.clone(), saved, ticket, entropy());
        let host = host.map_err(|problem| unplayable(who, &problem))?;
        Ok(NetSession::new(
            Box::new(host),
            link,
            Saves::new(slot, journal),
        ))
    }

    /// A slot, and a ticket that has the token of the one in it if that is for the same table. A host
    /// has no `want`, and its new table takes the place of its last.
    fn find_ticket(
        this: &Gd<Self>,
        settings: &Settings,
        venue: &Venue,
        game: &Chosen,
        want: Option<Want>,
    ) -> (Option<Slot>, SeatTicket) {
        let (id, name) = (game.name().id, &settings.name);
        let fits = |ticket: &SeatTicket| match want {
            None => ticket.hosts && ticket.is_for(&id, ""),
            Some(want) => want == Want::Seat && ticket.is_for(&id, &settings.code),
        };
        let slot = save_slots(&settings.folder).and_then(|it| it.for_seat(venue, name, &fits));
        let earlier = Self::load::<SavedSeat>(this, slot.as_ref());
        let earlier = earlier.filter(|seat| seat.venue == *venue && fits(&seat.ticket));
        let earlier = earlier.map(|seat| seat.ticket);
        let ticket = SeatTicket::new(&id, &settings.code, name, earlier, &mut entropy());
        (slot, ticket)
    }

    /// One that cannot be used is left as it is, and play goes on without it.
    fn open_journal(
        this: &Gd<Self>,
        settings: &Settings,
        port: u16,
    ) -> Result<(Option<(Slot, Journal)>, SavedTables), Obstacle> {
        let Some(slots) = save_slots(&settings.folder) else {
            return Ok(Default::default());
        };
        let slot = slots.for_tables(port).ok_or(Obstacle::PortTaken)?;
        let path = slot.store().path().to_owned();
        let (opened, problem) = match Journal::open(&path, Server::format()) {
            Ok((journal, found)) => ((Some((slot, journal)), found.saves), found.damage),
            Err(problem) => (Default::default(), Some((problem, path.clone()))),
        };
        if let Some((problem, kept)) = problem {
            let (path, kept) = (path.display(), kept.display());
            let details = format!("Could not load {path}: {problem}. It is kept as {kept}");
            let [message, details] =
                [problem.kind.to_string(), details].map(|it| plain_data::text(&it));
            Self::report_save(this, &message, &details);
        }
        Ok(opened)
    }
}

pub fn unplayable(who: &str, problem: &str) -> Obstacle {
    godot_error!("{who} cannot play that game. {problem}");
    Obstacle::Rules
}
