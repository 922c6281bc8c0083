use thiserror::Error;

/// With the host's game, and then this player's.
pub const OTHER_GAME: &str = "The table plays %s, and you have %s";

/// Why a table did not open. The sentences are fixed, so that they can be translated.
#[derive(Debug, Error)]
pub enum Obstacle {
    #[error("The port must be a number from 1 to 65535")]
    Port,
    #[error("The port is in use, or this device may not open it")]
    PortTaken,
    #[error("The address to listen on must be an IP address")]
    BindAddress,
    #[error("That is not an address")]
    Address,
    #[error("A browser cannot host a table")]
    Browser,
    #[error("This build of the game has no network play of that kind")]
    Transport,
    #[error("These rules cannot be played")]
    Rules,
    #[error("There is no match to take up")]
    NoSave,
}
