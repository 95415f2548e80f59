//! A calendar queue: events in buckets of time, each bucket sorted only when its time comes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::ids::NONE;

const BUCKETS_PER_SECOND: f64 = 4.0;
const BUCKETS: u64 = 1024;
/// Events to a page. Buckets share one pool of pages, so that none of them has to grow.
const PAGE: usize = 64;

/// A time at which to look at a vehicle. Non-negative floats sort as their bits do.
///
/// The order is total and depends on no history, so a calendar that is rebuilt from the vehicles
/// gives the same sequence. At one instant, whoever has been due longest goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Event(u128);

impl Event {
    #[inline]
    pub fn new(time: f64, due: f64, slot: u32) -> Self {
        let waited = ((time - due) as f32).to_bits();
        Self(u128::from(time.to_bits()) << 64 | u128::from(!waited) << 32 | u128::from(slot))
    }

    #[inline]
    pub fn time(self) -> f64 {
        f64::from_bits((self.0 >> 64) as u64)
    }

    #[inline]
    pub fn slot(self) -> u32 {
        self.0 as u32
    }
}

fn bucket_of(time: f64) -> u64 {
    (time * BUCKETS_PER_SECOND) as u64
}

#[derive(Clone, Debug)]
struct Page {
    events: [Event; PAGE],
    next: u32,
}

#[derive(Clone, Copy, Debug)]
struct Bucket {
    page: u32,
    /// Events on the first page. The others are full.
    used: u32,
}

const EMPTY: Bucket = Bucket { page: NONE, used: PAGE as u32 };

#[derive(Clone, Debug)]
pub(crate) struct Calendar {
    ring: Vec<Bucket>,
    pages: Vec<Page>,
    free_page: u32,
    in_ring: usize,
    /// The bucket that `sorted` came from.
    opened: u64,
    sorted: Vec<Event>,
    popped: usize,
    /// Events for a bucket that is already open, or beyond the ring.
    strays: BinaryHeap<Reverse<Event>>,
}

impl Calendar {
    pub fn new(now: f64) -> Self {
        Self {
            ring: vec![EMPTY; BUCKETS as usize],
            pages: Vec::new(),
            free_page: NONE,
            in_ring: 0,
            opened: bucket_of(now),
            sorted: Vec::new(),
            popped: 0,
            strays: BinaryHeap::new(),
        }
    }

    /// Makes room for the events of this many vehicles, so that steps need not.
    pub fn reserve(&mut self, vehicles: usize) {
        let pages = 2 * vehicles / PAGE + vehicles.min(BUCKETS as usize);
        let at_once = vehicles / 16 + 128;
        self.pages.reserve(pages.saturating_sub(self.pages.len()));
        self.sorted.reserve(at_once.saturating_sub(self.sorted.len()));
        self.strays.reserve(at_once.saturating_sub(self.strays.len()));
    }

    #[inline]
    pub fn push(&mut self, event: Event) {
        let number = bucket_of(event.time());
        if number <= self.opened || number - self.opened >= BUCKETS {
            return self.strays.push(Reverse(event));
        }
        let bucket = &mut self.ring[(number % BUCKETS) as usize];
        if bucket.used as usize == PAGE {
            if self.free_page == NONE {
                self.free_page = self.pages.len() as u32;
                self.pages.push(Page { events: [Event::default(); PAGE], next: NONE });
            }
            let page = self.free_page;
            self.free_page = std::mem::replace(&mut self.pages[page as usize].next, bucket.page);
            *bucket = Bucket { page, used: 0 };
        }
        self.pages[bucket.page as usize].events[bucket.used as usize] = event;
        bucket.used += 1;
        self.in_ring += 1;
    }

    /// The earliest event, unless it is later than `until`.
    #[inline]
    pub fn pop(&mut self, until: f64) -> Option<Event> {
        match self.sorted.get(self.popped) {
            Some(&event)
                if event.time() <= until && self.strays.peek().is_none_or(|stray| event <= stray.0) =>
            {
                self.popped += 1;
                Some(event)
            }
            _ => self.search(until),
        }
    }

    fn search(&mut self, until: f64) -> Option<Event> {
        loop {
            let stray = self.strays.peek().map(|stray| stray.0);
            let open_stray = stray.filter(|stray| bucket_of(stray.time()) <= self.opened);
            let listed = self.sorted.get(self.popped).copied();
            if let Some(event) = listed.filter(|&event| open_stray.is_none_or(|stray| event <= stray)) {
                self.popped += usize::from(event.time() <= until);
                return (event.time() <= until).then_some(event);
            }
            if let Some(event) = open_stray {
                return (event.time() <= until).then(|| self.strays.pop()).flatten().map(|stray| stray.0);
            }
            if self.opened >= bucket_of(until) {
                return None;
            }
            if self.in_ring == 0 {
                self.opened = bucket_of(stray.map_or(until, |stray| stray.time().min(until)));
            } else {
                self.open_next();
            }
        }
    }

    /// Most of the events that come next, in order.
    #[inline]
    pub fn upcoming(&self) -> &[Event] {
        &self.sorted[self.popped..]
    }

    fn open_next(&mut self) {
        self.opened += 1;
        self.sorted.clear();
        self.popped = 0;
        let mut bucket = std::mem::replace(&mut self.ring[(self.opened % BUCKETS) as usize], EMPTY);
        while let Some(page) = self.pages.get_mut(bucket.page as usize) {
            self.sorted.extend_from_slice(&page.events[..bucket.used as usize]);
            let next = std::mem::replace(&mut page.next, self.free_page);
            self.free_page = bucket.page;
            bucket = Bucket { page: next, ..EMPTY };
        }
        self.in_ring -= self.sorted.len();
        self.sorted.sort_unstable();
    }
}
