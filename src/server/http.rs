//! Listens, bounds the connections, and hands each request to its route.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use gridwright_app::api::Api;
use gridwright_app::history::History;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};

use super::address::Site;
use super::auth::{self, Auth};
use super::guard::Connection;
use super::limits;
use super::room::Rooms;
use super::routes::{Shared, router};

/// How long to wait when the system has no room for another connection.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

/// A server that has its port, and answers once it is run.
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    shared: Arc<Shared>,
}

impl Server {
    /// Takes the site's port, or any free one for port 0.
    pub fn bind(mut site: Site, history: History) -> Result<Self> {
        raise_file_limit();
        site.check_interfaces()?;
        let runtime = Runtime::new()?;
        let ip = match site.public {
            true => Ipv4Addr::UNSPECIFIED,
            false => Ipv4Addr::LOCALHOST,
        };
        let listener = runtime.block_on(async { listen((ip, site.port).into()) });
        let listener = listener.with_context(|| {
            let port = site.port;
            format!("cannot listen on port {port} (choose another with --port)")
        })?;
        site.port = listener.local_addr()?.port();
        let api = Api::new(history.clone(), auth::random);
        let shared = Arc::new(Shared {
            site,
            auth: Arc::new(Auth::new(history.storage.clone(), api.invitations())),
            rooms: Rooms::new(api.clone()),
            api,
        });
        Ok(Self {
            runtime,
            listener,
            shared,
        })
    }

    /// Where it can be reached.
    pub fn site(&self) -> &Site {
        &self.shared.site
    }

    /// The owner's link to one of the site's pages.
    pub fn owner_link(&self, page: &str) -> String {
        format!("{page}#/owner/{}", self.shared.auth.link())
    }

    /// Answers until Ctrl-C.
    pub fn run(self) -> Result<()> {
        self.runtime
            .spawn(self.shared.rooms.clone().resume_friend_games());
        let serving = accept(self.listener, router(self.shared.clone()));
        self.runtime.spawn(serving);
        self.runtime.block_on(tokio::signal::ctrl_c())?;
        self.runtime.shutdown_background();
        self.shared.rooms.stop();
        Ok(())
    }
}

fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = TcpSocket::new_v4()?;
    // This lets a restarted server have its port at once. On Windows it would let two share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(limits::CONNECTIONS as u32)
}

/// Many systems start a program with fewer open files than our limits need, but allow more.
fn raise_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let wanted = (limits::CONNECTIONS + 4 * limits::ROOMS) as u64;
        let mut limit = getrlimit(Resource::Nofile);
        let allowed = limit.maximum.map_or(wanted, |most| most.min(wanted));
        limit.current = limit.current.map(|now| now.max(allowed));
        // With fewer files the server still works, for fewer visitors.
        let _ = setrlimit(Resource::Nofile, limit);
    }
}

async fn accept(listener: TcpListener, routes: Router) {
    let places = Arc::new(Semaphore::new(limits::CONNECTIONS));
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(ACCEPT_PAUSE).await;
            continue;
        };
        // A connection that fails has nobody to be reported to.
        match places.clone().try_acquire_owned() {
            Ok(permit) => drop(tokio::spawn(serve(stream, permit, routes.clone()))),
            Err(_) => drop(refuse(stream)),
        }
    }
}

/// Refuses a connection without reading from it or waiting for it.
fn refuse(stream: TcpStream) -> std::io::Result<()> {
    let limit = limits::CONNECTIONS;
    let body = format!("{{\"error\":\"The server is at its limit of {limit} connections.\"}}");
    let response = format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-type: application/json\r\n\
         content-length: {}\r\nconnection: close\r\n\r\n{body}",
        body.len()
    );
    let mut stream = stream.into_std()?;
    stream.write_all(response.as_bytes())?;
    stream.shutdown(std::net::Shutdown::Write)
}

async fn serve(stream: TcpStream, permit: OwnedSemaphorePermit, routes: Router) -> Result<()> {
    stream.set_nodelay(true)?;
    let connection = Connection {
        arrived_at: stream.local_addr()?.ip(),
        _permit: Arc::new(permit),
    };
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(connection.clone());
        routes.call(request)
    });
    let serving = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::STALL)
        .max_buf_size(limits::HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut serving = std::pin::pin!(serving);
    // Without an end, a client could hold its place for ever by not reading an answer.
    if timeout(limits::CONNECTION_LIFE, &mut serving)
        .await
        .is_err()
    {
        serving.as_mut().graceful_shutdown();
        timeout(limits::STALL, serving).await??;
    }
    Ok(())
}
