//! Carries out a plan, band by band, on one thread or several.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use fearless_simd::{Level, Simd, dispatch};
use rayon::ThreadPool;
use tilewright_ui::Rect;

use crate::canvas::Canvas;
use crate::kernels::{Over, Replace};
use crate::layer::{Bands, Layer};
use crate::light::LightRows;
use crate::picture::Pictures;
use crate::pixel::{Aligned, Pixel};
use crate::plan::Plan;

/// One thread's working memory.
#[derive(Default)]
struct Easel {
    /// A band of the world before it is lit.
    unlit: Aligned,
    light: LightRows,
}

pub struct Painters {
    pub level: Level,
    /// The threads besides the caller's.
    pool: Option<ThreadPool>,
    easels: Vec<Easel>,
}

impl Painters {
    /// If threads cannot be started, the caller's does all the work.
    pub fn new(threads: usize) -> Painters {
        let builder = rayon::ThreadPoolBuilder::new().thread_name(|index| format!("render {index}"));
        let pool = (threads > 1).then(|| builder.num_threads(threads - 1).build().ok()).flatten();
        let easels = (0..=pool.as_ref().map_or(0, ThreadPool::current_num_threads)).map(|_| Easel::default()).collect();
        Painters { level: Level::new(), pool, easels }
    }

    /// Does two things, at once if there is a thread to spare.
    pub fn join<A, B: Send>(&self, here: impl FnOnce() -> A, elsewhere: impl FnOnce() -> B + Send) -> (A, B) {
        let Some(pool) = &self.pool else { return (here(), elsewhere()) };
        let (mut other, busy) = (None, AtomicUsize::new(1));
        let own = pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                other = Some(elsewhere());
                busy.fetch_sub(1, Ordering::Relaxed);
            });
            let own = here();
            linger(&busy);
            own
        });
        (own, other.expect("a scope waits for what it spawns"))
    }

    /// Replaces every pixel.
    pub fn paint_world(&mut self, pixels: &mut [Pixel], plan: &Plan) {
        let level = self.level;
        self.each_band(pixels, plan.bands, |index, target, easel| {
            let whole = target.rect;
            let gap = &plan.gaps[index];
            let gap = Rect { x: gap.start, width: gap.end - gap.start, ..whole };
            // The world is painted in whole cells, from the start of a cache line, so that no tile is cut or straddles two.
            let cells = Rect { x: plan.cells.x, width: plan.cells.width, ..whole };
            easel.unlit.set_length(cells.width as usize * cells.height as usize);
            let mut unlit = Canvas { pixels: &mut easel.unlit, rect: cells };
            if !gap.is_empty() {
                paint(level, target, &plan.sky, index, gap, &plan.pictures);
            }
            dispatch!(level, simd => plan.mosaic.paint(simd, &mut unlit, &plan.pictures));
            paint(level, &mut unlit, &plan.lit, index, whole, &plan.pictures);
            dispatch!(level, simd => light(simd, plan, &unlit, target, &mut easel.light, gap.is_empty()));
            paint(level, target, &plan.unlit, index, whole, &plan.pictures);
        });
    }

    /// Paints only the plan's unlit layer, over what is there.
    pub fn paint_over(&mut self, pixels: &mut [Pixel], plan: &Plan) {
        let level = self.level;
        self.each_band(pixels, plan.bands, |index, target, _| {
            paint(level, target, &plan.unlit, index, target.rect, &plan.pictures);
        });
    }

    fn each_band(
        &mut self,
        mut pixels: &mut [Pixel],
        bands: Bands,
        work: impl Fn(usize, &mut Canvas, &mut Easel) + Sync,
    ) {
        // Each thread has the same share of the bands in every frame, so their pixels stay in its own cache.
        let mut shares = Vec::from_iter(self.easels.iter().map(|_| VecDeque::new()));
        for index in 0..bands.count() {
            let rect = bands.rect(index);
            let Some(pixels) = pixels.split_off_mut(..rect.width as usize * rect.height as usize) else { break };
            shares[index * self.easels.len() / bands.count()].push_back((index, Canvas { pixels, rect }));
        }
        let shares = Mutex::new(shares);
        let next = |thread: usize| {
            let mut shares = shares.lock().unwrap_or_else(PoisonError::into_inner);
            shares[thread].pop_front().or_else(|| shares.iter_mut().max_by_key(|share| share.len())?.pop_back())
        };
        let run = |thread: usize, easel: &mut Easel| {
            easel.light.forget();
            while let Some((index, mut canvas)) = next(thread) {
                work(index, &mut canvas, easel);
            }
        };
        let (own, others) = self.easels.split_at_mut(1);
        let busy = AtomicUsize::new(others.len());
        match &self.pool {
            None => run(0, &mut own[0]),
            Some(pool) => pool.in_place_scope(|scope| {
                for (thread, easel) in (1..).zip(others) {
                    let (run, busy) = (&run, &busy);
                    scope.spawn(move |_| {
                        run(thread, easel);
                        busy.fetch_sub(1, Ordering::Relaxed);
                    });
                }
                run(0, &mut own[0]);
                linger(&busy);
            }),
        }
    }
}

/// Stays awake a moment for threads that are about to finish, since falling asleep and being woken takes longer.
fn linger(busy: &AtomicUsize) {
    const LONGEST: Duration = Duration::from_micros(100);
    let began = Instant::now();
    while busy.load(Ordering::Relaxed) > 0 && began.elapsed() < LONGEST {
        // One of them may be waiting for this processor.
        std::thread::yield_now();
    }
}

fn paint(level: Level, canvas: &mut Canvas, layer: &Layer, band: usize, clip: Rect, pictures: &Pictures) {
    dispatch!(level, simd => canvas.paint(simd, layer, band, clip, pictures));
}

#[inline(always)]
fn light<S: Simd>(simd: S, plan: &Plan, unlit: &Canvas, target: &mut Canvas, room: &mut LightRows, opaque: bool) {
    if opaque {
        plan.light.apply(simd, Replace, unlit, target, room);
    } else {
        plan.light.apply(simd, Over, unlit, target, room);
    }
}
