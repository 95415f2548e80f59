//! Serves the page and its socket on loopback, from a thread of its own. The ride never waits for it.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::sync::{Semaphore, watch};
use tokio::time::timeout;

use super::guards::{self, Allowance, MOST_BYTES, MOST_TABS, PATIENCE};
use super::remote::{Remote, Wishes};

struct Shared {
    address: SocketAddr,
    page: Bytes,
    /// That of the last ride that is over.
    replay: Mutex<Option<Bytes>>,
    remote: Mutex<Remote>,
    /// Only the latest is kept, so a slow tab skips pictures.
    frame: watch::Sender<Utf8Bytes>,
    tabs: Arc<Semaphore>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Server(Arc<Shared>);

impl Server {
    pub fn start(port: u16, page: Vec<u8>) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port} of 127.0.0.1; choose another --port"))?;
        listener.set_nonblocking(true)?;
        let shared = Arc::new(Shared {
            address: listener.local_addr()?,
            page: page.into(),
            replay: Mutex::default(),
            remote: Mutex::default(),
            frame: watch::Sender::default(),
            tabs: Arc::new(Semaphore::new(MOST_TABS)),
        });
        let router = Router::new()
            .route("/", get(async |State(shared): State<Arc<Shared>>| Html(shared.page.clone())))
            .route("/replay", get(replay))
            .route("/live", get(live))
            .layer(middleware::from_fn_with_state(shared.clone(), guard))
            .with_state(shared.clone());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        std::thread::Builder::new()
            .spawn(move || runtime.block_on(axum::serve(listener, router).into_future()))?;
        Ok(Self(shared))
    }

    pub fn address(&self) -> String {
        format!("http://{}/", self.0.address)
    }

    pub fn wishes(&self) -> Wishes {
        lock(&self.0.remote).wishes()
    }

    pub fn show(&self, frame: String) {
        self.0.frame.send_replace(frame.into());
    }

    pub fn offer_replay(&self, page: Vec<u8>) {
        *lock(&self.0.replay) = Some(page.into());
    }
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    if !guards::is_own(request.headers(), shared.address.port()) {
        return (StatusCode::FORBIDDEN, "This server answers only its own page.").into_response();
    }
    ([(header::CACHE_CONTROL, "no-store"), (header::X_FRAME_OPTIONS, "DENY")], next.run(request).await)
        .into_response()
}

async fn replay(State(shared): State<Arc<Shared>>) -> Result<Html<Bytes>, (StatusCode, &'static str)> {
    lock(&shared.replay).clone().map(Html).ok_or((StatusCode::NOT_FOUND, "No ride is over yet."))
}

async fn live(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(place) = shared.tabs.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "Too many tabs are open.").into_response();
    };
    upgrade.max_message_size(MOST_BYTES).max_frame_size(MOST_BYTES).on_upgrade(async move |mut socket| {
        if let Some(reason) = converse(&mut socket, &shared).await {
            let farewell =
                Message::Close(Some(CloseFrame { code: close_code::POLICY, reason: reason.into() }));
            timeout(PATIENCE, socket.send(farewell)).await.ok();
        }
        drop(place);
    })
}

/// Goes on until the tab is gone, or returns why it is sent away.
async fn converse(socket: &mut WebSocket, shared: &Shared) -> Option<&'static str> {
    let (mut frames, mut allowance) = (shared.frame.subscribe(), Allowance::new());
    if !frames.borrow().is_empty() {
        frames.mark_changed();
    }
    loop {
        tokio::select! {
            changed = frames.changed() => {
                changed.ok()?;
                let frame = frames.borrow_and_update().clone();
                timeout(PATIENCE, socket.send(Message::Text(frame))).await.ok()?.ok()?;
            }
            message = socket.recv() => match message? {
                Err(_) => return Some("a message is too long or malformed"),
                Ok(_) if !allowance.admits_another() => return Some("too many messages"),
                Ok(Message::Text(text)) => match serde_json::from_str(&text) {
                    Ok(request) => lock(&shared.remote).hear(request),
                    Err(_) => return Some("a message is not understood"),
                },
                Ok(Message::Binary(_)) => return Some("a message is not understood"),
                Ok(_) => {}
            },
        }
    }
}
