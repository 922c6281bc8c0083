//! Looks a host's name up on the engine's own thread. ENet would do it on the main one.

use godot::classes::Ip;
use godot::classes::ip::{ResolverStatus, Type};
use godot::prelude::*;

pub struct Lookup(i32);

impl Lookup {
    pub fn start(name: &str) -> Option<Lookup> {
        let mut resolver = Ip::singleton();
        // The host may have moved since the last call.
        resolver.clear_cache_ex().hostname(name).done();
        let query = resolver.resolve_hostname_queue_item_ex(name);
        let id = query.ip_type(Type::ANY).done();
        (id != Ip::RESOLVER_INVALID_ID).then_some(Lookup(id))
    }

    /// Once it is done: the address, if there is one. Not every build of ENet has IPv6.
    pub fn poll(&self) -> Option<Option<String>> {
        let resolver = Ip::singleton();
        match resolver.get_resolve_item_status(self.0) {
            ResolverStatus::WAITING => None,
            ResolverStatus::DONE => {
                let found = resolver.get_resolve_item_addresses(self.0);
                let addresses = found.iter_shared().map(|address| address.to_string());
                Some(addresses.min_by_key(|address| address.contains(':')))
            }
            _ => Some(None),
        }
    }
}

impl Drop for Lookup {
    fn drop(&mut self) {
        Ip::singleton().erase_resolve_item(self.0);
    }
}
