//! Getting a frame onto the screen, through the GPU or without one.

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::Arc;

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use tilewright_runtime::app::Presenting;
use winit::window::Window;

pub type Failure = Box<dyn Error>;

pub enum Presenter {
    Gpu { pixels: Box<Pixels<'static>>, size: [NonZeroU32; 2] },
    Software { surface: softbuffer::Surface<Arc<Window>, Arc<Window>>, frame: Vec<u8> },
}

impl Presenter {
    pub fn new(window: &Arc<Window>, choice: Presenting, vsync: bool) -> Result<Presenter, Failure> {
        if choice != Presenting::Software {
            match Presenter::gpu(window, choice, vsync) {
                Ok(presenter) => return Ok(presenter),
                Err(reason) => eprintln!("presenting in software: {reason}"),
            }
        }
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Presenter::Software { surface: softbuffer::Surface::new(&context, window.clone())?, frame: Vec::new() })
    }

    fn gpu(window: &Arc<Window>, choice: Presenting, vsync: bool) -> Result<Presenter, Failure> {
        let size = window.inner_size();
        let texture = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
        let pixels =
            PixelsBuilder::new(1, 1, texture).enable_vsync(vsync).blend_state(wgpu::BlendState::REPLACE).build()?;
        if choice == Presenting::Auto && pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu {
            return Err("the only GPU driver is an emulator, which is slower".into());
        }
        Ok(Presenter::Gpu { pixels: Box::new(pixels), size: [NonZeroU32::MIN; 2] })
    }

    pub fn is_gpu(&self) -> bool {
        matches!(self, Presenter::Gpu { .. })
    }

    /// Has `draw` fill a frame of RGBA pixels as large as the window, and shows it.
    pub fn present(&mut self, [width, height]: [NonZeroU32; 2], draw: impl FnOnce(&mut [u8])) -> Result<(), Failure> {
        match self {
            Presenter::Gpu { pixels, size } => {
                if *size != [width, height] {
                    pixels.resize_surface(width.get(), height.get())?;
                    pixels.resize_buffer(width.get(), height.get())?;
                    *size = [width, height];
                }
                draw(pixels.frame_mut());
                pixels.render()?;
            }
            Presenter::Software { surface, frame } => {
                frame.resize(width.get() as usize * height.get() as usize * 4, 0);
                draw(frame);
                surface.resize(width, height)?;
                let mut buffer = surface.buffer_mut()?;
                for (shown, &rgba) in buffer.iter_mut().zip(frame.as_chunks().0) {
                    *shown = u32::from_be_bytes(rgba) >> 8;
                }
                buffer.present()?;
            }
        }
        Ok(())
    }
}
