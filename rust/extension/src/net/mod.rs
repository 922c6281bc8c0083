//! `NetworkTable`: a manager's match played between machines, or a server of many.

mod enums;
mod frame;
mod link;
mod lookup;
mod obstacle;
mod opening;
mod opening_tables;
mod room;
mod saves;
mod serving;
mod session;
mod showing;
mod table;
mod termination;
mod wire;

use self::enums::{SeatPresence, Status, TableEmote, Transport};
use self::table::NetworkTable;

pub fn register_enums() {
    Status::register::<NetworkTable>();
    Transport::register::<NetworkTable>();
    SeatPresence::register::<NetworkTable>();
    TableEmote::register::<NetworkTable>();
}
