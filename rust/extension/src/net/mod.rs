//! `NetworkTable`: a manager's match, played between two machines.

mod frame;
mod opening;
mod sitting;
mod table;
mod wire;

use self::table::{NetworkTable, Status, Transport};

pub fn register_enums() {
    Status::register::<NetworkTable>();
    Transport::register::<NetworkTable>();
}
