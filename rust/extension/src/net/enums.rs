use crate::enums::script_enum;

script_enum! {
    Status: Some("NetworkTable.Status"), "STATUS_" {
        OFFLINE = 0, "Offline";
        CONNECTING = 1, "Connecting";
        WAITING = 2, "Waiting";
        PLAYING = 3, "Playing";
        RECONNECTING = 4, "Reconnecting";
        OPPONENT_AWAY = 5, "Opponent Away";
        OPPONENT_LEFT = 6, "Opponent Left";
        AGAINST_AI = 7, "Against AI";
    }
}

script_enum! {
    Transport: Some("NetworkTable.Transport"), "TRANSPORT_" {
        ENET = 0, "ENet";
        WEBSOCKET = 1, "WebSocket";
    }
}

script_enum! {
    SeatPresence: Some("NetworkTable.SeatPresence"), "SEAT_PRESENCE_" {
        EMPTY = 0, "Empty";
        HERE = 1, "Here";
        AWAY = 2, "Away";
        LEFT = 3, "Left";
        STAND_IN = 4, "Stand-in";
        BOT = 5, "Bot";
    }
}

script_enum! {
    TableEmote: Some("NetworkTable.TableEmote"), "TABLE_EMOTE_" {
        HELLO = 0, "Hello";
        WELL_PLAYED = 1, "Well Played";
        OOPS = 2, "Oops";
        THANKS = 3, "Thanks";
        ONE_MOMENT = 4, "One Moment";
        GOOD_GAME = 5, "Good Game";
    }
}

impl Status {
    pub fn of(status: baize_net::Status) -> Status {
        match status {
            baize_net::Status::Connecting => Status::CONNECTING,
            baize_net::Status::Waiting => Status::WAITING,
            baize_net::Status::Playing => Status::PLAYING,
            baize_net::Status::Reconnecting => Status::RECONNECTING,
            baize_net::Status::OpponentAway => Status::OPPONENT_AWAY,
            baize_net::Status::OpponentLeft => Status::OPPONENT_LEFT,
            baize_net::Status::AgainstAi => Status::AGAINST_AI,
            baize_net::Status::Failed(_) => Status::OFFLINE,
        }
    }
}
