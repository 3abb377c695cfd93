//! `gridwright serve`: starts the web server, and prints its links.

use anyhow::Result;
use clap::Args;
use gridwright_store::folder::StateFolder;
use gridwright_store::web::WebStore;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::output::{note, say};
use crate::server::{PublicUrl, Server, Site};

/// Play in a browser, alone or with a friend who needs only a link
///
/// The first line printed is your own link. It opens your history, so keep it to yourself: the page
/// makes a separate link for each friend. Ctrl-C stops the server, and loses nothing.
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
}

impl ServeArgs {
    pub fn run(self) -> Result<()> {
        let site = Site {
            port: self.port,
            public: self.public,
            url: self.url,
        };
        let server = Server::bind(site, WebStore::new(StateFolder::of_user()))?;
        let link = server.owner_link(&server.site().local_page());
        say(&link)?;
        // A script may stop reading after the first line, and the server must go on.
        let _ = print_other_links(&server);
        note(
            "These links are yours alone. To invite somebody, choose \"Play a friend\" on the page.",
        );
        note("Press Ctrl-C to stop.");
        if self.open {
            // An opener may stay for as long as the browser does.
            std::thread::spawn(move || {
                if let Err(cause) = open::that(&link) {
                    let cause = cause.to_string().replace(&link, "LINK");
                    note(format_args!(
                        "warning: no browser opened, so open the link yourself: {cause}"
                    ));
                }
            });
        }
        server.run()
    }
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
