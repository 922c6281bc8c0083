//! Baize's Godot classes: thin nodes over the engine-free crates.

mod canvas;
mod cards;
mod class;
mod edition;
mod editor;
#[allow(
    unsafe_code,
    reason = "it stands between gdext and the engine's C interface"
)]
mod entry;
mod enums;
mod game;
mod geometry;
mod guard;
#[cfg(all(feature = "editor-help", debug_assertions))]
mod help;
mod history;
mod item;
mod link;
mod manager;
mod names;
mod net;
mod new_node;
mod plain_data;
mod pool;
mod registry;
mod save_file;
mod save_store;
mod script;
mod settings;
#[cfg(feature = "siege")]
mod siege;
mod signal_queue;
mod skin;
mod snapshot;
mod stage;
mod theme;
mod ticker;
mod tricks;

use godot::init::InitStage;

fn start(stage: InitStage) {
    if stage == InitStage::Scene {
        item::allow_assets();
        register_enums();
        settings::register();
        #[cfg(all(feature = "editor-help", debug_assertions))]
        help::write_if_asked();
    }
}

fn stop(stage: InitStage) {
    baize_store::flush();
    if stage == InitStage::Scene {
        item::release_assets();
        names::release();
        game::stop_watching();
    }
}

fn register_enums() {
    net::register_enums();
    game::register_enums();
    manager::register_enums();
    tricks::register_enums();
    save_store::Status::register::<save_store::SaveStore>();
    cards::Role::register::<cards::CardData>();
    item::State::register::<item::Item>();
    item::State::register::<item::Card>();
    item::DragMode::register::<item::Item>();
    item::DragMode::register::<item::Card>();
    item::Suit::register::<item::Card>();
    item::JokerStyle::register::<item::Card>();
    item::FaceCaching::register::<item::Card>();
    pool::Facing::register::<pool::Pool>();
    pool::Facing::register::<pool::Hand>();
    pool::Facing::register::<pool::Pile>();
    pool::Facing::register::<pool::Grid>();
    pool::TableSide::register::<pool::Hand>();
    pool::AttachmentStyle::register::<pool::Pool>();
}
