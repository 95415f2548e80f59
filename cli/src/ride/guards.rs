//! Whom the server answers, and how much it takes from them.

use std::time::{Duration, Instant};

use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue};

/// The page's longest message has about 70 bytes, and it sends a few each second.
pub const MOST_BYTES: usize = 256;
const MOST_PER_SECOND: u32 = 100;
pub const MOST_TABS: usize = 8;
/// A tab that takes no picture for this long is dropped.
pub const PATIENCE: Duration = Duration::from_secs(10);

/// Whether a request names this server as its host, and comes from no other site's page. The first
/// keeps out a foreign name that has been pointed at 127.0.0.1.
pub fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let names_us = |value: &HeaderValue, scheme: &str| {
        let authority = value.to_str().ok().and_then(|text| text.strip_prefix(scheme)).unwrap_or_default();
        // Browsers leave the default port out.
        let (host, named) = authority.split_once(':').unwrap_or((authority, "80"));
        (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost")) && named == port.to_string()
    };
    headers.contains_key(HOST)
        && headers.get_all(HOST).iter().all(|host| names_us(host, ""))
        && headers.get_all(ORIGIN).iter().all(|origin| names_us(origin, "http://"))
}

/// Counts one tab's messages, second by second.
pub struct Allowance {
    since: Instant,
    used: u32,
}

impl Allowance {
    pub fn new() -> Self {
        Self { since: Instant::now(), used: 0 }
    }

    pub fn admits_another(&mut self) -> bool {
        if self.since.elapsed() >= Duration::from_secs(1) {
            *self = Self::new();
        }
        self.used += 1;
        self.used <= MOST_PER_SECOND
    }
}
