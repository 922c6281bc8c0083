use baize_store::{Document, Format, Problem};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{SeatTicket, Table, Ticket};

/// All that one machine needs to take up a match again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    /// Where the match is played.
    pub venue: Venue,
    /// This machine's part in it.
    pub role: SavedEndpoint,
}

/// The same for a player in protocol 2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedSeat {
    /// Where the match is played.
    pub venue: Venue,
    /// The player's hold on a seat there.
    pub ticket: SeatTicket,
}

impl SavedSeat {
    /// The name and version that its file carries.
    pub fn format() -> Format {
        Format::new("baize-seat", 1)
    }
}

impl TryFrom<Document> for SavedSeat {
    type Error = Problem;

    fn try_from(document: Document) -> Result<SavedSeat, Problem> {
        serde_json::from_value(Value::Object(document.fields)).map_err(Problem::garbled)
    }
}

/// Where a host listens, or a guest calls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Venue {
    /// The address to bind, or the host's name, address or URL.
    pub address: String,
    /// The port.
    pub port: u16,
    /// Whether the transport is WebSocket and not ENet.
    pub websocket: bool,
}

/// What an [`Endpoint`](crate::Endpoint) saves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedEndpoint {
    /// For [`Host::resume`](crate::Host::resume).
    Host(Box<Table>),
    /// For [`Guest::resume`](crate::Guest::resume).
    Guest(Box<Ticket>),
}

impl Save {
    /// The name and version that its file carries.
    pub fn format() -> Format {
        Format::new("baize-network", 1)
    }

    /// Whether somebody at this machine has a match to finish.
    pub fn is_unfinished(&self) -> bool {
        match &self.role {
            SavedEndpoint::Host(table) => {
                !table.is_served() && table.game().is_some_and(|g| !g.is_over())
            }
            SavedEndpoint::Guest(ticket) => ticket
                .view()
                .and_then(|v| v.standing)
                .is_some_and(|s| !s.over),
        }
    }
}

impl TryFrom<Document> for Save {
    type Error = Problem;

    fn try_from(document: Document) -> Result<Save, Problem> {
        let mut save: Save =
            serde_json::from_value(Value::Object(document.fields)).map_err(Problem::garbled)?;
        match &mut save.role {
            SavedEndpoint::Host(table) => table.check().map_err(Problem::garbled)?,
            SavedEndpoint::Guest(ticket) => {
                let impossible = || Problem::garbled("no round could have given its view");
                let state = ticket.state.take();
                ticket.state = state
                    .map(|state| state.checked().ok_or_else(impossible))
                    .transpose()?;
            }
        }
        Ok(save)
    }
}
