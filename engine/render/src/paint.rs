//! Carries out a plan, band by band, on one thread or several.

use std::sync::{Mutex, PoisonError};

use fearless_simd::{Level, Simd, dispatch};
use rayon::ThreadPool;
use tilewright_ui::Rect;

use crate::canvas::Canvas;
use crate::kernels::{Over, Replace};
use crate::layer::{Bands, Stroke};
use crate::light::LightRows;
use crate::picture::Pictures;
use crate::pixel::{CLEAR, Pixel};
use crate::plan::Plan;

/// One thread's working memory.
#[derive(Default)]
struct Easel {
    /// A band of the world before it is lit.
    unlit: Vec<Pixel>,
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

    /// Replaces every pixel.
    pub fn paint_world(&mut self, pixels: &mut [Pixel], plan: &Plan) {
        let level = self.level;
        self.each_band(pixels, plan.bands, |index, target, easel| {
            let whole = target.rect;
            let gap = &plan.gaps[index];
            let gap = Rect { x: gap.start, width: gap.end - gap.start, ..whole };
            easel.unlit.resize(easel.unlit.len().max(target.pixels.len()), CLEAR);
            let mut unlit = Canvas { pixels: &mut easel.unlit[..target.pixels.len()], rect: whole };
            if !gap.is_empty() {
                unlit.rows(gap).for_each(|row| row.fill(CLEAR));
                paint(level, target, plan.sky.band(index), gap, &plan.pictures);
            }
            paint(level, &mut unlit, plan.lit.band(index), whole, &plan.pictures);
            dispatch!(level, simd => light(simd, plan, unlit.pixels, target, &mut easel.light, gap.is_empty()));
            paint(level, target, plan.unlit.band(index), whole, &plan.pictures);
        });
    }

    /// Paints only the plan's unlit layer, over what is there.
    pub fn paint_over(&mut self, pixels: &mut [Pixel], plan: &Plan) {
        let level = self.level;
        self.each_band(pixels, plan.bands, |index, target, _| {
            paint(level, target, plan.unlit.band(index), target.rect, &plan.pictures);
        });
    }

    fn each_band(
        &mut self,
        mut pixels: &mut [Pixel],
        bands: Bands,
        work: impl Fn(usize, &mut Canvas, &mut Easel) + Sync,
    ) {
        let waiting = Mutex::new((0..bands.count()).filter_map(move |index| {
            let rect = bands.rect(index);
            Some((index, Canvas { pixels: pixels.split_off_mut(..rect.width as usize * rect.height as usize)?, rect }))
        }));
        let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        let run = |easel: &mut Easel| {
            easel.light.forget();
            while let Some((index, mut canvas)) = next() {
                work(index, &mut canvas, easel);
            }
        };
        let (own, others) = self.easels.split_at_mut(1);
        match &self.pool {
            None => run(&mut own[0]),
            Some(pool) => pool.in_place_scope(|scope| {
                others.iter_mut().for_each(|easel| scope.spawn(|_| run(easel)));
                run(&mut own[0]);
            }),
        }
    }
}

fn paint(level: Level, canvas: &mut Canvas, strokes: &[Stroke], clip: Rect, pictures: &Pictures) {
    dispatch!(level, simd => canvas.paint(simd, strokes, clip, pictures));
}

#[inline(always)]
fn light<S: Simd>(simd: S, plan: &Plan, unlit: &[Pixel], target: &mut Canvas, room: &mut LightRows, opaque: bool) {
    if opaque {
        plan.light.apply(simd, Replace, unlit, target, room);
    } else {
        plan.light.apply(simd, Over, unlit, target, room);
    }
}
