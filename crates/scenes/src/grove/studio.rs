//! Paints portraits on another thread, and keeps them for every surface and still of the program.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use lru::LruCache;
use rayon::prelude::*;

use super::portrait::{Order, Portrait};
use crate::task::Task;

/// Enough for 200 trees on a 4K screen.
const MAX_BYTES: u32 = 64 << 20;

/// A still is painted anew more often than this, so its portraits stay.
const KEPT_FOR: Duration = Duration::from_secs(12 * 60);

/// One portrait for each tree at each size, so that a newer one takes the older one's room.
type Shelf = LruCache<(u32, u8, u32), (Arc<Portrait>, Instant)>;

fn shelf() -> MutexGuard<'static, Shelf> {
    static SHELF: LazyLock<Mutex<Shelf>> = LazyLock::new(|| Mutex::new(LruCache::unbounded()));
    SHELF.lock().unwrap_or_else(PoisonError::into_inner)
}

fn key(order: &Order) -> (u32, u8, u32) {
    let likeness = &order.likeness;
    (
        likeness.site.identity.seed(),
        likeness.form as u8,
        (order.height * order.handedness).to_bits(),
    )
}

pub(super) fn kept(order: &Order) -> Option<Arc<Portrait>> {
    let mut shelf = shelf();
    let (portrait, used_at) = shelf.get_mut(&key(order)).filter(|it| it.0.order == *order)?;
    *used_at = Instant::now();
    Some(Arc::clone(portrait))
}

fn fetch(order: Order) -> Arc<Portrait> {
    kept(&order).unwrap_or_else(|| {
        let portrait = Arc::new(Portrait::paint(order));
        let mut shelf = shelf();
        shelf.put(key(&portrait.order), (Arc::clone(&portrait), Instant::now()));
        let bytes = |shelf: &Shelf| -> u32 {
            shelf.iter().map(|(_, it)| 4 * it.0.size.element_product()).sum()
        };
        while shelf.peek_lru().is_some_and(|(_, it)| it.1.elapsed() > KEPT_FOR)
            || bytes(&shelf) > MAX_BYTES
        {
            shelf.pop_lru();
        }
        portrait
    })
}

/// Takes every core, and returns them in the order asked for.
pub(super) fn paint_now(orders: Vec<Order>) -> Vec<Arc<Portrait>> {
    orders.into_par_iter().map(fetch).collect()
}

/// Takes one core, and stops after the first portrait that ends past `seconds`.
pub(super) fn paint_meanwhile(orders: Vec<Order>, seconds: f32) -> Task<Vec<Arc<Portrait>>> {
    Task::start(move || {
        let start = Instant::now();
        let has_time =
            |(index, _): &(usize, Order)| *index == 0 || start.elapsed().as_secs_f32() < seconds;
        orders.into_iter().enumerate().take_while(has_time).map(|it| fetch(it.1)).collect()
    })
}
