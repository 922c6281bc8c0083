//! `NetworkTable`: a manager's match, played between two machines.

mod frame;
mod opening;
mod session;
mod table;
mod wire;

use self::table::{NetworkTable, Status, Transport};

pub fn register_enums() {
    Status::register::<NetworkTable>();
    Transport::register::<NetworkTable>();
}
