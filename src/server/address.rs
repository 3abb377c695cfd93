//! The addresses that are ours, and the links that lead to them.

use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use axum::http::Uri;
use gridwright_app::api::{Address, Invitation};
use gridwright_app::fault::bad_input;
use qrcode::{EcLevel, QrCode};

/// The address of `--url`.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    scheme: String,
    /// The host and any port, as a browser writes them.
    authority: String,
    /// It ends with a slash.
    path: String,
}

impl FromStr for PublicUrl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        const EXPECTED: &str = "give an address such as https://games.example.org";
        let uri: Uri = text.trim().parse().ok().context(EXPECTED)?;
        let (scheme, usual_port) = match uri.scheme_str().map(str::to_lowercase).as_deref() {
            Some("http") => ("http", ":80"),
            Some("https") => ("https", ":443"),
            _ => anyhow::bail!(EXPECTED),
        };
        let host = uri
            .host()
            .filter(|host| !host.is_empty())
            .context(EXPECTED)?;
        ensure!(
            !text.contains(['?', '#', '@']),
            "the address cannot have a ?, # or @ part"
        );
        let authority = uri.authority().context(EXPECTED)?.as_str();
        ensure!(
            authority == host || uri.port().is_some(),
            "the port must be from 0 to 65535"
        );
        let authority = authority.strip_suffix(usual_port).unwrap_or(authority);
        Ok(Self {
            scheme: scheme.to_owned(),
            authority: authority.to_lowercase(),
            path: format!("{}/", uri.path().trim_end_matches('/')),
        })
    }
}

impl PublicUrl {
    fn origin(&self) -> String {
        format!("{}://{}", self.scheme, self.authority)
    }
}

/// Where the server can be reached.
#[derive(Clone, Debug)]
pub struct Site {
    pub port: u16,
    /// Whether it listens on every interface, and not only on loopback.
    pub public: bool,
    pub url: Option<PublicUrl>,
}

impl Site {
    /// Whether a request's `Host` is one of our names, given the address that it arrived at.
    ///
    /// Anybody can point a name of their own at this machine (DNS rebinding), so the only names
    /// that count are `localhost` and that of `--url`.
    pub fn is_our_host(&self, host: &str, arrived_at: IpAddr) -> bool {
        let host = host.to_lowercase();
        let (name, port) = host.rsplit_once(':').unwrap_or((&host, "80"));
        let is_direct = name == "localhost" || name.parse() == Ok(arrived_at);
        // The computer may have been given a public address since the server started.
        let is_exposed = matches!(arrived_at, IpAddr::V4(ip) if self.exposes(ip));
        !is_exposed
            && (is_direct && port.parse() == Ok(self.port)
                || self.url.as_ref().is_some_and(|url| url.authority == host))
    }

    /// Refuses to listen on a public address, unless `--url` says that HTTPS is in front of it.
    pub fn check_interfaces(&self) -> Result<()> {
        self.check_addresses(self.interfaces().into_iter().map(|(_, ip)| ip))
    }

    fn check_addresses(&self, mut addresses: impl Iterator<Item = Ipv4Addr>) -> Result<()> {
        match addresses.find(|&ip| self.exposes(ip)) {
            Some(ip) => Err(bad_input(format_args!(
                "{ip} is a public address, so --public would offer plain HTTP to the whole \
                 internet: put a proxy with HTTPS in front, and name it with --url https://..."
            ))),
            None => Ok(()),
        }
    }

    fn exposes(&self, ip: Ipv4Addr) -> bool {
        is_public(ip) && self.url.as_ref().is_none_or(|url| url.scheme != "https")
    }

    /// The addresses that it listens on besides loopback, and whether each is down.
    fn interfaces(&self) -> Vec<(bool, Ipv4Addr)> {
        let all = self
            .public
            .then(if_addrs::get_if_addrs)
            .and_then(Result::ok);
        let usable = |interface: if_addrs::Interface| match interface.ip() {
            IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => {
                Some((!interface.is_oper_up(), ip))
            }
            _ => None,
        };
        all.into_iter().flatten().filter_map(usable).collect()
    }

    /// Whether a request's `Origin` is our own page, given a `Host` that is ours.
    pub fn is_our_origin(&self, origin: &str, host: &str) -> bool {
        match &self.url {
            // A proxy may pass the name on, or put ours in its place.
            Some(url) if origin == url.origin() => true,
            Some(url) if url.authority.eq_ignore_ascii_case(host) => false,
            _ => origin.eq_ignore_ascii_case(&format!("http://{host}")),
        }
    }

    /// The page on this computer.
    pub fn local_page(&self) -> String {
        self.page_at(Ipv4Addr::LOCALHOST)
    }

    /// The page on the local network, if the server is public and the computer is on one.
    pub fn network_page(&self) -> Option<String> {
        let local = self
            .interfaces()
            .into_iter()
            .filter(|&(_, ip)| !is_public(ip));
        let (_, ip) = local.min_by_key(|&(is_down, ip)| (is_down, preference(ip), ip))?;
        Some(self.page_at(ip))
    }

    /// The page at the address of `--url`.
    pub fn public_page(&self) -> Option<String> {
        self.url.as_ref().map(|url| url.origin() + &url.path)
    }

    /// The link that a friend needs, and a sentence on who can open it.
    pub fn invitation(&self, address: &Address) -> Invitation {
        let (page, note) = if let Some(page) = self.public_page() {
            (page, "The first to accept plays you. Later visitors watch.")
        } else if let Some(page) = self.network_page() {
            (
                page,
                "It works on your local network. The first to accept plays you.",
            )
        } else {
            let reach = "It works only on this computer. For a friend on your network, start \
                         gridwright serve with --public.";
            (self.local_page(), reach)
        };
        let link = format!("{page}#/{address}");
        // A link too long for a code is still shown as text.
        let code = QrCode::with_error_correction_level(&link, EcLevel::L);
        let code = code.map(|code| code.render().dark_color('#').light_color('.').build());
        let qr = code
            .unwrap_or_default()
            .lines()
            .map(str::to_owned)
            .collect();
        Invitation { link, note, qr }
    }

    fn page_at(&self, ip: Ipv4Addr) -> String {
        format!("http://{ip}:{}/", self.port)
    }
}

/// Lower is likelier to be the network that friends are on. Home routers mostly hand out 192.168 or
/// 10, while 172.16 to 172.31 are mostly the bridges of containers.
fn preference(ip: Ipv4Addr) -> u8 {
    match ip.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        _ if ip.is_private() => 2,
        _ => 3,
    }
}

/// Whether the internet routes to an address, by IANA's registry of special-purpose addresses.
fn is_public(ip: Ipv4Addr) -> bool {
    // These are the shared range of carriers and mesh VPNs, two more reserved ones, and class E.
    let is_reserved = matches!(
        ip.octets(),
        [100, 64..128, ..] | [192, 0, 0, _] | [198, 18..20, ..] | [240..=255, ..]
    );
    let is_local = ip.is_private() || ip.is_loopback() || ip.is_link_local();
    !(is_local || is_reserved || ip.is_documentation())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_address_needs_an_https_url() {
        for (ip, url, is_allowed) in [
            ("192.168.1.5", None, true),
            ("172.31.0.1", None, true),
            ("100.100.0.1", None, true),
            ("172.32.0.1", None, false),
            ("100.128.0.1", None, false),
            ("172.32.0.1", Some("http://games.example"), false),
            ("172.32.0.1", Some("https://games.example"), true),
        ] {
            let (ip, home): (Ipv4Addr, _) = (ip.parse().unwrap(), Ipv4Addr::new(10, 0, 0, 2));
            let site = Site {
                port: 80,
                public: true,
                url: url.map(|url| url.parse().unwrap()),
            };
            let checked = site.check_addresses([home, ip].into_iter());
            assert_eq!(checked.is_ok(), is_allowed, "{ip} {url:?}");
            assert_eq!(site.is_our_host("localhost", ip.into()), is_allowed);
        }
    }
}
