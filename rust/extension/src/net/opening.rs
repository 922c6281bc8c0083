//! Starting a session, and in protocol 1 as a host, as a guest, or from a save.

use std::time::Duration;

use baize_net::{
    Endpoint, Entropy, Guest, Host, Save, SavedEndpoint, ServerSettings, Slot, Venue, tidy_code,
};
use baize_store::{Document, Problem};
use baize_tricks::Rules;
use godot::prelude::*;
use rand::TryRngCore;
use rand::rngs::OsRng;

use super::link::Link;
use super::obstacle::Obstacle;
use super::saves::Saves;
use super::session::NetSession;
use super::table::save_slots;
use super::wire::{Dialer, Hosting, is_url};
use super::{NetworkTable, Transport};
use crate::save_file::LoadReport;
use crate::tricks::TrickRules;
use crate::{plain_data, script};

pub fn entropy() -> Entropy {
    Box::new(OsRng.unwrap_err())
}

/// The node's properties, read at once, since opening may run scripts that free it.
pub struct Settings {
    pub name: String,
    pub code: String,
    pub bind_address: String,
    websocket: bool,
    pub folder: GString,
    dialer: Dialer,
    behind_proxy: bool,
    pub server: ServerSettings,
}

impl NetworkTable {
    pub(super) fn open_host(
        this: &Gd<Self>,
        port: i64,
        rules: Option<Gd<TrickRules>>,
        served: bool,
    ) -> bool {
        Self::open(this, |settings| {
            let venue = settings.venue(&settings.bind_address, port)?;
            let title = rules.as_ref().map(|rules| rules.get("title").to_string());
            let rules = rules.map_or(Ok(Rules::default()), |rules| rules.bind().to_rules());
            let player = (!served).then_some(&*settings.name);
            let host = rules.and_then(|rules| {
                Host::new(
                    rules,
                    &title.unwrap_or_default(),
                    &settings.code,
                    player,
                    entropy(),
                )
                .map_err(|error| error.to_string())
            });
            let host = host.map_err(|problem| {
                godot_error!("{} cannot host: {problem}.", script::describe(this));
                Obstacle::Rules
            })?;
            let link = settings.listen(&venue, false)?;
            let slot = save_slots(&settings.folder).map(|slots| slots.for_host(venue.port));
            let slot = slot
                .map(|slot| slot.ok_or(Obstacle::PortTaken))
                .transpose()?;
            let host = match Self::load(this, slot.as_ref()).map(|save: Save| save.role) {
                Some(SavedEndpoint::Host(table))
                    if table.code() == tidy_code(&settings.code) && table.is_served() == served =>
                {
                    Host::resume(*table, entropy())
                }
                _ => host,
            };
            Ok(NetSession::new(Box::new(host), link, Saves::of(slot)))
        })
    }

    pub(super) fn open_guest(this: &Gd<Self>, address: &GString, port: i64) -> bool {
        Self::open(this, |settings| {
            let venue = settings.host_at(address, port)?;
            let slot = save_slots(&settings.folder)
                .and_then(|slots| slots.for_guest(&venue, &settings.name));
            let save = Self::load(this, slot.as_ref()).filter(|save: &Save| save.venue == venue);
            let ticket = save.and_then(|save| match save.role {
                SavedEndpoint::Guest(ticket) => Some(*ticket),
                SavedEndpoint::Host(_) => None,
            });
            let guest = Guest::new(
                &settings.code,
                &settings.name,
                ticket,
                entropy(),
                Duration::ZERO,
            );
            let link = settings.link(&venue);
            Ok(NetSession::new(Box::new(guest), link, Saves::of(slot)))
        })
    }

    pub(super) fn open_save(this: &Gd<Self>) -> bool {
        Self::open(this, |settings| {
            let slot = save_slots(&settings.folder).and_then(|slots| slots.unfinished());
            let Save { venue, role } = Self::load(this, slot.as_ref()).ok_or(Obstacle::NoSave)?;
            let (code, endpoint, link): (_, Box<dyn Endpoint>, _) = match role {
                SavedEndpoint::Host(table) => (
                    plain_data::text(table.code()),
                    Box::new(Host::resume(*table, entropy())),
                    settings.listen(&venue, false)?,
                ),
                SavedEndpoint::Guest(ticket) => (
                    plain_data::text(ticket.code()),
                    Box::new(Guest::resume(*ticket, entropy(), Duration::ZERO)),
                    settings.link(&venue),
                ),
            };
            if this.is_instance_valid() {
                this.clone().bind_mut().join_code = code;
            }
            Ok(NetSession::new(endpoint, link, Saves::of(slot)))
        })
    }

    pub(super) fn open(
        this: &Gd<Self>,
        make: impl FnOnce(Settings) -> Result<NetSession, Obstacle>,
    ) -> bool {
        if script::in_editor() {
            return false;
        }
        let settings = this.bind().settings();
        if Self::end(this, |_| ()).is_none() {
            return false;
        }
        match make(settings) {
            Ok(session) => Self::begin(this, session).is_some(),
            Err(obstacle) => {
                Self::fail(this, &obstacle.to_string());
                false
            }
        }
    }

    /// The slot's save, or the good copy before a damaged one.
    pub(super) fn load<T>(this: &Gd<Self>, slot: Option<&Slot>) -> Option<T>
    where
        T: TryFrom<Document, Error = Problem>,
    {
        let report = LoadReport::of(slot?.store(), slot?.load());
        if !report.message.is_empty() {
            Self::report_save(this, &report.message, &report.details);
        }
        report.value
    }

    fn settings(&self) -> Settings {
        Settings {
            name: self.player_name.to_string(),
            code: self.join_code.to_string(),
            bind_address: self.bind_address.to_string(),
            websocket: self.transport == Transport::WEBSOCKET || cfg!(target_family = "wasm"),
            folder: self.save_folder.clone(),
            dialer: Dialer {
                factory: self.peer_factory.clone(),
                certificate: self.trusted_tls_certificate.clone(),
            },
            behind_proxy: self.server_behind_proxy,
            server: self.server_settings(),
        }
    }
}

impl Settings {
    pub fn venue(&self, address: &str, port: i64) -> Result<Venue, Obstacle> {
        let port = u16::try_from(port).ok().filter(|&port| port > 0);
        Ok(Venue {
            address: address.to_owned(),
            port: port.ok_or(Obstacle::Port)?,
            websocket: self.websocket,
        })
    }

    /// Where a guest is to call.
    pub fn host_at(&self, address: &GString, port: i64) -> Result<Venue, Obstacle> {
        let address = address.strip_edges().to_string();
        let mut venue = self.venue(&address, port)?;
        venue.websocket |= is_url(&address);
        let is_name = |c: char| c.is_ascii_alphanumeric() || ".-_:".contains(c);
        let is_address = is_url(&address) || !address.is_empty() && address.chars().all(is_name);
        match is_address || !self.dialer.factory.is_null() {
            true => self.check_transport(&venue).map(|()| venue),
            false => Err(Obstacle::Address),
        }
    }

    fn check_transport(&self, venue: &Venue) -> Result<(), Obstacle> {
        let can_be_made = !self.dialer.factory.is_null() || super::wire::is_in_the_engine(venue);
        can_be_made.then_some(()).ok_or(Obstacle::Transport)
    }

    pub fn link(&self, venue: &Venue) -> Link {
        Link::new(venue.clone(), self.dialer.clone())
    }

    pub fn listen(&self, venue: &Venue, is_for_many: bool) -> Result<Link, Obstacle> {
        let is_ip = venue.address.parse::<std::net::IpAddr>().is_ok();
        let hosting = Hosting {
            is_for_many,
            behind_proxy: self.behind_proxy,
        };
        self.check_transport(venue)?;
        match self.dialer.factory.is_null() {
            true if cfg!(target_family = "wasm") => Err(Obstacle::Browser),
            true if !is_ip && venue.address != "*" => Err(Obstacle::BindAddress),
            _ => self.link(venue).listen(hosting).ok_or(Obstacle::PortTaken),
        }
    }
}
