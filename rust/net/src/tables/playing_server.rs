use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

use baize_presenter::SavedMatch;

use super::{Client, Counts, Offering, SeatTicket, Server, ServerSettings, TableNews, Want};
use crate::{Action, Endpoint, Entropy, HOST, Output, Peer, Report, Unsaved};

/// No transport gives a connection a negative number.
const OWN: Peer = -1;

/// A [`Server`] of one table, with a player at its own machine. That player is a [`Client`] like
/// any other, and so is shown nothing more.
pub struct PlayingServer {
    server: Server,
    client: Client,
    outputs: VecDeque<Output>,
    /// Whose write is under way: true for the server's.
    writing: Option<bool>,
    now: Duration,
}

impl PlayingServer {
    /// Opens the table with the ticket's code, or takes it up if it was `saved` with that player.
    pub fn new(
        game: Box<dyn Offering>,
        settings: ServerSettings,
        saved: BTreeMap<u64, Vec<String>>,
        mut ticket: SeatTicket,
        entropy: Entropy,
    ) -> Result<PlayingServer, String> {
        let code = Some(ticket.code.clone()).filter(|_| !ticket.takes_any);
        let settings = ServerSettings {
            only_table: Some(code.unwrap_or_default()),
            ..settings
        };
        let server = Server::for_player(vec![game], settings, saved, Some(ticket.token), entropy)?;
        let (game, now) = (server.desk.games[0].1.game.clone(), Duration::ZERO);
        ticket.hosts = true;
        Ok(PlayingServer {
            server,
            client: Client::new(ticket, game, Want::Seat, None, now),
            outputs: VecDeque::new(),
            writing: None,
            now,
        })
    }

    /// Carries the messages between the two, until neither has anything to say.
    fn relay(&mut self) {
        let (server, client, now) = (&mut self.server, &mut self.client, self.now);
        loop {
            if let Some(output) = client.poll() {
                match output {
                    Output::Send(_, bytes) => server.receive(OWN, &bytes, now),
                    Output::Close(_) => server.disconnected(OWN, now),
                    Output::Dial => {
                        server.connected(OWN, None, now);
                        client.connected(HOST, None, now);
                    }
                    other => self.outputs.push_back(other),
                }
            } else if let Some(output) = server.poll() {
                match output {
                    Output::Send(OWN, bytes) => client.receive(HOST, &bytes, now),
                    Output::Close(OWN) => client.disconnected(HOST, now),
                    // The player's own report tells of these.
                    Output::News(_, TableNews::Started | TableNews::Decided(_)) => {}
                    other => self.outputs.push_back(other),
                }
            } else {
                return;
            }
        }
    }

    /// Others wait until the host has its seat.
    fn is_seated(&self) -> bool {
        self.server.door.members().any(|(peer, _)| peer == OWN)
    }
}

impl Endpoint for PlayingServer {
    fn connected(&mut self, peer: Peer, address: Option<IpAddr>, now: Duration) {
        match peer >= 0 && self.is_seated() {
            true => self.server.connected(peer, address, now),
            false => self.outputs.push_back(Output::Close(peer)),
        }
    }

    fn disconnected(&mut self, peer: Peer, now: Duration) {
        if peer != OWN {
            self.server.disconnected(peer, now);
        }
    }

    fn receive(&mut self, peer: Peer, bytes: &[u8], now: Duration) {
        if peer != OWN {
            self.server.receive(peer, bytes, now);
        }
    }

    fn tick(&mut self, now: Duration) {
        self.now = now;
        self.client.tick(now);
        self.relay();
        self.server.tick(now);
    }

    fn act(&mut self, action: Action<'_>) -> bool {
        self.client.act(action)
    }

    fn leave(&mut self) {
        self.server.leave();
        self.client.leave();
    }

    fn take_save(&mut self) -> Option<Unsaved> {
        self.writing.is_none().then_some(())?;
        let unsaved = (self.client.take_save()).or_else(|| self.server.take_save())?;
        self.writing = Some(matches!(unsaved, Unsaved::Tables(_)));
        Some(unsaved)
    }

    fn saved(&mut self, succeeded: bool) {
        match self.writing.take() {
            Some(true) => self.server.saved(succeeded),
            Some(false) => self.client.saved(succeeded),
            None => {}
        }
    }

    fn poll(&mut self) -> Option<Output> {
        self.relay();
        self.outputs.pop_front()
    }

    fn report(&self, now: Duration) -> Report {
        Report {
            latency: self.server.report(now).latency,
            ..self.client.report(now)
        }
    }

    fn record(&self) -> Option<SavedMatch> {
        self.server.record()
    }

    fn counts(&self) -> Option<Counts> {
        self.server.counts()
    }
}
