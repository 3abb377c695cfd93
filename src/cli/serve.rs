//! `gridwright serve`: starts the web server, and prints its links.

use std::fmt::Display;

use anyhow::Result;
use clap::Args;
use gridwright_app::history::History;
use gridwright_app::storage::Storage;
use gridwright_store::folder::StateFolder;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::output::{note, say};
use crate::server::{Auth, PublicUrl, Server, Site};

/// Play in a browser, alone or with a friend who needs only a link
///
/// The first line printed is your own link. It signs a browser in to your history, so keep it to
/// yourself: the page makes a separate link for each friend. Ctrl-C stops the server and ends that
/// link, but a browser that has used it stays signed in.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright serve --open
  gridwright serve --public
  gridwright serve --url https://games.example.org")]
pub struct ServeArgs {
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 4444)]
    port: u16,
    /// Open the link in the browser
    #[arg(long)]
    open: bool,
    /// Listen on every interface, and print the link for the local network with a QR code
    #[arg(long)]
    public: bool,
    /// The address that friends see, behind a tunnel or a reverse proxy
    #[arg(long)]
    url: Option<PublicUrl>,
    /// First sign out every browser that has used your link
    #[arg(long)]
    sign_out: bool,
}

impl ServeArgs {
    pub fn run(self) -> Result<()> {
        let site = Site {
            port: self.port,
            public: self.public,
            url: self.url,
        };
        let store = StateFolder::of_user();
        if self.sign_out {
            Auth::sign_out_all(&store)?;
            note("Every browser is signed out.");
        }
        let server = Server::bind(site, History::new(store.clone()))?;
        let link = server.owner_link(&server.site().local_page());
        say(&link)?;
        // A script may stop reading after the first line, and the server must go on.
        let _ = print_other_links(&server);
        note(
            "These links are yours alone, and end with this run. To invite somebody, choose \"Play a friend\" on the page.",
        );
        note("Press Ctrl-C to stop.");
        let redirect = format!("web/open-{}.html", server.site().port);
        if self.open {
            open_browser(&store, &redirect, &link).unwrap_or_else(warn_unopened);
        }
        let stopped = server.run();
        // A page that is left behind holds only a link that no longer works.
        let _ = store.remove(&redirect);
        stopped
    }
}

/// Other users can read a program's arguments, so the opener gets a private page with the link.
fn open_browser(store: &StateFolder, key: &str, link: &str) -> Result<()> {
    let html = format!(
        "<!doctype html><title>Gridwright</title>\
         <meta http-equiv=\"refresh\" content=\"0;url={link}\"><a href=\"{link}\">Gridwright</a>\n"
    );
    store.write(key, &html)?;
    let page = store.locate(key);
    // An opener may stay for as long as the browser does.
    std::thread::spawn(move || open::that(page).map_err(warn_unopened));
    Ok(())
}

fn warn_unopened(cause: impl Display) {
    note(format_args!(
        "warning: no browser opened, so open the link yourself: {cause:#}"
    ));
}

fn print_other_links(server: &Server) -> Result<()> {
    let site = server.site();
    if let Some(page) = site.public_page() {
        say(format_args!("From anywhere: {}", server.owner_link(&page)))?;
    }
    match site.network_page().map(|page| server.owner_link(&page)) {
        Some(link) => {
            say(format_args!("On your local network: {link}"))?;
            let code = QrCode::with_error_correction_level(link, EcLevel::L)?;
            // The blocks are the light modules. The colours make that true on any terminal.
            let mut blocks = code.render::<Dense1x2>();
            let blocks = blocks
                .dark_color(Dense1x2::Light)
                .light_color(Dense1x2::Dark);
            let style = anstyle::AnsiColor::BrightWhite.on(anstyle::AnsiColor::Black);
            for line in blocks.build().lines() {
                say(format_args!("{style}{line}{style:#}"))?;
            }
        }
        None if site.public => note("warning: this computer is not on a local network"),
        None => {}
    }
    Ok(())
}
