//! The state folder and the store in memory keep the same promises.

use gridwright_app::storage::{MemoryStorage, Storage};
use gridwright_store::folder::StateFolder;

fn keeps_the_promises(storage: &dyn Storage) {
    assert_eq!(storage.read("a/b/c").unwrap(), None);
    assert!(storage.list("a").unwrap().is_empty() && storage.stat("a/b/c").is_none());
    storage.write("a/b/c", "one\ntorn").unwrap();
    storage.append("a/b/c", "two").unwrap();
    storage.append("a/log", "é").unwrap();
    assert_eq!(storage.read("a/b/c").unwrap().unwrap(), "one\ntorn\ntwo\n");
    assert_eq!(storage.stat("a/log").unwrap().size, 3);

    let lock = storage.lock("a/.lock").unwrap();
    assert!(storage.try_lock("a/.lock").unwrap().is_none());
    drop(lock);
    assert!(storage.try_lock("a/.lock").unwrap().is_some());

    assert_eq!(storage.list("a").unwrap(), ["b", "log"]);
    storage.remove("a/b").unwrap();
    storage.remove("a/missing").unwrap();
    assert_eq!(storage.list("a").unwrap(), ["log"]);
}

#[test]
fn both_stores_behave_alike() {
    let home = tempfile::tempdir().unwrap();
    keeps_the_promises(&StateFolder::at(home.path()));
    keeps_the_promises(&MemoryStorage::default());
}

#[test]
fn no_key_leads_out_of_the_state_folder() {
    let home = tempfile::tempdir().unwrap();
    let (folder, notes) = (StateFolder::at(&home.path().join("state")), "../notes");
    std::fs::write(home.path().join("notes"), "mine").unwrap();
    folder.write("first", "").unwrap();
    assert!(folder.write(notes, "").is_err() && folder.read(notes).unwrap().is_none());
    folder.remove(notes).unwrap();
    assert_eq!(std::fs::read(home.path().join("notes")).unwrap(), b"mine");
}

#[cfg(unix)]
#[test]
fn only_the_user_can_open_the_state_folder_and_its_files() {
    use std::os::unix::fs::PermissionsExt;
    let home = tempfile::tempdir().unwrap();
    let top = home.path().join("state/gridwright");
    StateFolder::at(&top).write("secret", "x").unwrap();
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&top), mode(&top.join("secret"))), (0o700, 0o600));
}
