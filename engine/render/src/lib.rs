//! World and menus to pixels, on the CPU. It only borrows what it draws.
//!
//! A frame is made in two steps. First one thread turns the world into a `plan`: lists of strokes, sorted into bands of
//! rows, and a map of light. Then any number of threads `paint` the bands, each from the sky to the overlays while its
//! pixels are in the cache.

mod canvas;
mod cast;
mod effects;
mod figures;
mod fog;
mod frame;
mod grid;
mod halos;
mod kernels;
mod layer;
mod light;
mod look;
mod menus;
mod minimap;
mod mosaic;
mod paint;
mod picture;
mod pixel;
mod placeholders;
mod plan;
mod renderer;
mod sheet;
mod side;
mod stage;
mod survey;
mod tiles;
mod top;

pub use frame::Frame;
pub use renderer::Renderer;
pub use stage::{cells_needed, tick_scene, viewport};

#[cfg(test)]
mod tests;
