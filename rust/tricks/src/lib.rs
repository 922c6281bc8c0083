//! Rules, seat views and AIs for two-player trick-taking games.
