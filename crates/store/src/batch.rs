//! Works through a list of questions on several threads, and keeps their order.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridwright_planner::{Plan, Planner, RouteQuery, SearchError, Watch};
use rayon::ThreadPoolBuilder;

/// The plan for each query, or the first failure with its query's index. The planner is prepared if
/// that pays for so many.
pub fn plans(
    planner: &Planner,
    queries: &[RouteQuery<'_>],
    threads: NonZeroUsize,
    watch: Watch<'_>,
) -> Result<Vec<Plan>, (usize, SearchError)> {
    map(queries, threads, || {
        let (mut own, mut left) = (planner.clone(), queries.len());
        move |query: &RouteQuery<'_>| {
            own.prepare_as_it_pays(Some(left), watch)?;
            left = left.saturating_sub(threads.get());
            own.route(&query.watch(watch))
        }
    })
}

/// The answer to each item, or the first failure with its item's index.
///
/// `worker` makes a function for each thread, which may keep state from one item to the next.
pub fn map<I: Sync, T: Send, E: Send, W: FnMut(&I) -> Result<T, E>>(
    items: &[I],
    threads: NonZeroUsize,
    worker: impl Fn() -> W + Sync,
) -> Result<Vec<T>, (usize, E)> {
    let next = AtomicUsize::new(0);
    let work = || {
        let (mut answer, mut answers) = (worker(), Vec::new());
        while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&i| i < items.len()) {
            let result = answer(&items[index]);
            if result.is_err() {
                next.store(items.len(), Relaxed);
            }
            answers.push((index, result));
        }
        answers
    };
    // A pool of its own, because the threads of rayon's global one do not survive a fork.
    let count = threads.get().min(items.len());
    let pool = (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count).build());
    let mut answers = match pool {
        Some(Ok(pool)) => pool.broadcast(|_| work()).into_iter().flatten().collect(),
        _ => work(),
    };
    // Each thread's answers are in order already, which the stable sort makes use of.
    answers.sort_by_key(|&(index, _)| index);
    let with_index =
        |(index, result): (usize, Result<T, E>)| result.map_err(|cause| (index, cause));
    answers.into_iter().map(with_index).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_keep_their_order_and_the_first_failure_wins() {
        let (items, threads): (Vec<u32>, _) = ((0..5000).collect(), 4.try_into().unwrap());
        let below = |limit| move |&item: &u32| if item < limit { Ok(item) } else { Err(item) };
        assert_eq!(map(&items, threads, || below(9999)), Ok(items.clone()));
        assert_eq!(map(&items, threads, || below(777)), Err((777, 777)));
    }
}
