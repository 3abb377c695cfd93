//! Tells who a visitor is, without a lasting secret ever crossing the network twice.
//!
//! The printed link lives only in this process. A browser exchanges it for a token, which both
//! sides store. A guest's token is the one that their browser made when it took its seat.
//!
//! A browser never sends its token. It sends a challenge, and the server answers with an HMAC under
//! the token, which shows that it knows it. The browser then derives a session key from the token.
//! That key holds for this run of the server and for that origin only, so whatever listens on the
//! port later can neither reuse it nor relay a challenge to a server on another port.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use gridwright_app::friend::Invitations;
use gridwright_app::secret::Secret;
use gridwright_app::storage::Storage;
use gridwright_app::text::printable;
use hmac::{Hmac, Mac};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use super::limits;

/// Each signed-in browser has a file here, and deleting that signs it out.
const FOLDER: &str = "web/browsers";
const FORMAT: &str = "gridwright-browser";

#[derive(Serialize, Deserialize)]
struct Browser {
    format: String,
    version: u64,
    token: Secret,
    /// What it calls itself, such as `Firefox on Android`.
    name: String,
    since: Timestamp,
}

/// Who a request is from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visitor {
    /// One of the owner's browsers, by its id.
    Owner(Secret),
    /// A browser with the token of a seat in a friend game.
    Guest(Secret),
    Anonymous,
}

/// A browser's request that the server show that it knows a token.
#[derive(Deserialize)]
pub struct Challenge {
    /// The token's public id.
    id: Secret,
    nonce: Secret,
    /// The friend game in which the token holds a seat, unless it is the owner's.
    invitation: Option<Secret>,
}

/// The answer to a [`Challenge`].
#[derive(Serialize)]
pub struct Proof {
    run: Secret,
    proof: Secret,
}

/// A signed-in browser, as the owner sees it.
#[derive(Serialize)]
pub struct SignedIn {
    id: Secret,
    name: String,
    since: Timestamp,
    /// Whether it is the one that asks.
    current: bool,
}

/// The secrets of one run of the server.
pub struct Auth {
    storage: Arc<dyn Storage>,
    invitations: Invitations,
    /// A random name for this run, which is no secret.
    run: Secret,
    link: Secret,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    sessions: HashMap<Secret, Visitor>,
    is_link_revoked: bool,
}

/// The first 128 bits of HMAC-SHA-256, with the token's digits as the key. `web/auth.js` matches it.
fn sign(token: Secret, message: &str) -> Secret {
    let mac = Hmac::<Sha256>::new_from_slice(token.to_string().as_bytes());
    let mac = mac.expect("any key fits").chain_update(message).finalize();
    Secret::from_bytes(*mac.into_bytes().first_chunk().expect("it has 32 bytes"))
}

fn public_id(token: Secret) -> Secret {
    sign(token, "id")
}

fn key(id: Secret) -> String {
    format!("{FOLDER}/{id}.json")
}

/// Bytes from the operating system's random generator.
pub fn random() -> [u8; 16] {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    bytes
}

impl Auth {
    pub fn new(storage: Arc<dyn Storage>, invitations: Invitations) -> Self {
        // The first release kept the lasting secret of its link here.
        let _ = storage.remove("web/secret");
        Self {
            storage,
            invitations,
            run: Secret::from_bytes(random()),
            link: Secret::from_bytes(random()),
            state: Mutex::default(),
        }
    }

    fn browser(&self, id: Secret) -> Option<Browser> {
        let browser: Browser = serde_json::from_str(&self.storage.read(&key(id)).ok()??).ok()?;
        (browser.format == FORMAT && browser.version == 1).then_some(browser)
    }

    /// The signed-in browsers, newest first.
    fn browsers(&self) -> Vec<Browser> {
        let names = self.storage.list(FOLDER).unwrap_or_default();
        let read = |name: &String| self.browser(name.strip_suffix(".json")?.parse().ok()?);
        let mut browsers: Vec<_> = names.iter().filter_map(read).collect();
        browsers.sort_by_key(|browser| std::cmp::Reverse(browser.since));
        browsers
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The secret of the printed link.
    pub fn link(&self) -> Secret {
        self.link
    }

    /// Exchanges the printed link for a new token, or gives none for a wrong link.
    pub fn sign_in(&self, link: Secret, name: &str) -> Result<Option<Secret>> {
        if link != self.link || self.state().is_link_revoked {
            return Ok(None);
        }
        for oldest in self.browsers().iter().skip(limits::BROWSERS - 1) {
            self.storage.remove(&key(public_id(oldest.token)))?;
        }
        let browser = Browser {
            format: FORMAT.to_owned(),
            version: 1,
            token: Secret::from_bytes(random()),
            name: format!("{:.40}", printable(name)),
            since: Timestamp::now(),
        };
        let text = serde_json::to_string(&browser)?;
        self.storage.write(&key(public_id(browser.token)), &text)?;
        Ok(Some(browser.token))
    }

    /// Answers a challenge from a page at this origin, and accepts its session key from now on.
    pub fn prove(&self, challenge: &Challenge, origin: &str) -> Option<Proof> {
        let (id, nonce, run) = (challenge.id, challenge.nonce, self.run);
        let (token, visitor) = match challenge.invitation {
            None => (self.browser(id)?.token, Visitor::Owner(id)),
            Some(invitation) => {
                let seat = self.invitations.read(invitation).ok()?.guest()?;
                (public_id(seat) == id).then_some((seat, Visitor::Guest(seat)))?
            }
        };
        let origin = origin.to_lowercase();
        let session = sign(token, &format!("session {run} {origin}"));
        self.state().sessions.insert(session, visitor);
        let proof = sign(token, &format!("proof {run} {origin} {nonce}"));
        Some(Proof { run, proof })
    }

    /// Whose session key this is.
    pub fn visitor(&self, session: Secret) -> Visitor {
        let known = self.state().sessions.get(&session).copied();
        let valid = known.filter(|&visitor| !self.is_revoked(visitor));
        valid.unwrap_or(Visitor::Anonymous)
    }

    /// Whether a visitor has been signed out, by this server or by another program.
    pub fn is_revoked(&self, visitor: Visitor) -> bool {
        matches!(visitor, Visitor::Owner(id) if self.storage.stat(&key(id)).is_none())
    }

    /// The signed-in browsers, as one of them sees them.
    pub fn signed_in(&self, asker: Visitor) -> Vec<SignedIn> {
        let listed = self.browsers().into_iter().map(|browser| SignedIn {
            id: public_id(browser.token),
            current: asker == Visitor::Owner(public_id(browser.token)),
            name: browser.name,
            since: browser.since,
        });
        listed.collect()
    }

    /// Signs a browser out. Another browser than the asker's may still have the printed link in its
    /// history, so that link stops working too.
    pub fn sign_out(&self, id: Secret, asker: Visitor) -> Result<()> {
        self.state().is_link_revoked |= asker != Visitor::Owner(id);
        self.storage.remove(&key(id))
    }

    /// Signs every browser out.
    pub fn sign_out_all(storage: &dyn Storage) -> Result<()> {
        storage.remove(FOLDER)
    }
}
