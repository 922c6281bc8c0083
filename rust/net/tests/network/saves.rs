//! The stored format, and the folder that holds it.

use std::path::PathBuf;

use baize_net::{Endpoint, Guest, Host, Output, Save, SaveSlots, SavedEndpoint};
use baize_store::Loaded;
use serde_json::{Value, json};

use crate::world::{entropy, trick_match, venue};

const HOST_V1: &str = include_str!("../data/host-v1.json");
const GUEST_V1: &str = include_str!("../data/guest-v1.json");

fn read(text: &str) -> Result<Save, baize_store::Problem> {
    Save::format().decode(text.as_bytes())?.try_into()
}

fn folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&folder);
    folder
}

#[test]
fn version_1_of_both_saves_resumes_one_match() {
    let (host, guest) = (read(HOST_V1).unwrap(), read(GUEST_V1).unwrap());
    assert!(host.is_unfinished() && guest.is_unfinished());
    assert_eq!(Save::format().encode(&host).unwrap(), HOST_V1);
    assert_eq!(Save::format().encode(&guest).unwrap(), GUEST_V1);
    let (SavedEndpoint::Host(table), SavedEndpoint::Guest(ticket)) = (host.role, guest.role) else {
        panic!("the roles are mixed up");
    };
    let game = trick_match(&Host::resume(*table, entropy(0)));
    let Some(Output::Show(view)) = Guest::resume(*ticket, entropy(0), Default::default()).poll()
    else {
        panic!("the guest shows nothing");
    };
    assert_eq!(*view, game.view(view.seat));
}

#[test]
fn impossible_saves_are_refused() {
    for (text, place, lie) in [
        (HOST_V1, "/role/host/places/1", json!(null)),
        (HOST_V1, "/role/host/places/1/token", json!(null)),
        (HOST_V1, "/role/host/rules/rounds", json!(7)),
        (
            HOST_V1,
            "/role/host/match/rounds/0/moves/1",
            json!("trump:S"),
        ),
        (GUEST_V1, "/role/guest/token", json!("00")),
        (GUEST_V1, "/role/guest/state/view/stock_count", json!(200)),
    ] {
        let mut save: Value = serde_json::from_str(text).unwrap();
        *save.pointer_mut(place).unwrap() = lie;
        assert!(read(&save.to_string()).is_err(), "{place}");
    }
}

#[test]
fn guests_on_one_machine_keep_their_own_tickets() {
    let (slots, role) = (
        SaveSlots::new(folder("tickets")),
        read(GUEST_V1).unwrap().role,
    );
    assert!(slots.unfinished().is_none());
    let first = slots.for_guest(&venue(1), "Ben").unwrap();
    first
        .store()
        .save(&Save {
            venue: venue(1),
            role,
        })
        .wait()
        .unwrap();
    assert_eq!(
        slots.for_guest(&venue(1), "Ben").unwrap().load::<Save>(),
        Loaded::Missing
    );
    assert!(
        slots.unfinished().is_none(),
        "a running guest's ticket was offered"
    );

    let path = first.store().path().to_owned();
    drop(first);
    assert_eq!(
        slots.for_guest(&venue(2), "Ben").unwrap().load::<Save>(),
        Loaded::Missing
    );
    assert_eq!(
        slots.for_guest(&venue(1), "Ben").unwrap().store().path(),
        path
    );
    assert_eq!(slots.unfinished().unwrap().store().path(), path);
}

#[test]
fn a_damaged_save_is_offered_so_that_its_previous_copy_can_be_resumed() {
    let (slots, save) = (SaveSlots::new(folder("damaged")), read(HOST_V1).unwrap());
    let slot = slots.for_host(1).unwrap();
    assert!(slots.for_host(1).is_none());
    for _ in 0..2 {
        slot.store().save(&save).wait().unwrap();
    }
    std::fs::write(slot.store().path(), &HOST_V1[..100]).unwrap();
    drop(slot);
    let loaded = slots.unfinished().unwrap().load();
    assert!(matches!(loaded, Loaded::Bad { previous, .. } if previous == Some(save)));
}

#[test]
fn a_newer_versions_match_is_not_offered_and_outlives_one_on_its_port() {
    let (slots, save) = (SaveSlots::new(folder("newer")), read(HOST_V1).unwrap());
    let path = slots.for_host(1).unwrap().store().path().to_owned();
    let newer = r#"{"format": "baize-network", "version": 2}"#;
    std::fs::write(&path, newer).unwrap();
    assert!(slots.unfinished().is_none());

    slots.for_host(1).unwrap().store().save(&save);
    let slot = slots.unfinished().unwrap();
    assert_eq!(slot.load(), Loaded::Good(save));
    slot.store().erase().wait().unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap(), newer);
}
