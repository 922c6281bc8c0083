mod bad_guests;
mod bad_hosts;
mod faults;
mod saves;
mod secrets;
mod sessions;
mod tables;
mod world;
