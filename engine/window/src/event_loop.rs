//! Opens the window, and passes its events to the app until that is done.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tilewright_runtime::app::{App, Display, Input, Presenting, Viewport};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{Ime, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use crate::keys::{self, Wheel};
use crate::presenter::{Failure, Presenter};

/// How often an app in which nothing moves is asked about edits and signals.
const IDLE_PERIOD: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("there is no display to open a window on; `tilewright run` runs a game without one")]
    NoDisplay(#[source] winit::error::EventLoopError),
    #[error("the window failed: {0}")]
    Failed(Failure),
}

/// A connection to the display.
pub struct Connection(EventLoop<()>);

pub fn connect() -> Result<Connection, WindowError> {
    EventLoop::new().map(Connection).map_err(WindowError::NoDisplay)
}

impl Connection {
    /// Runs an app in a window until it quits. The caller then closes the app, which saves its world.
    pub fn run(self, app: &mut App) -> Result<(), WindowError> {
        app.take_sound().into_iter().for_each(crate::sound::play);
        let now = Instant::now();
        let (screen, wheel, hidden, failure) = Default::default();
        let mut handler = Handler { app, screen, wheel, advanced: now, due: now, hidden, failure };
        self.0.run_app(&mut handler).map_err(|error| WindowError::Failed(error.into()))?;
        handler.failure.map_or(Ok(()), |failure| Err(WindowError::Failed(failure)))
    }
}

struct Screen {
    window: Arc<Window>,
    /// As events have told it. Asking a window that another program has destroyed makes winit panic.
    size: PhysicalSize<u32>,
    /// Made at the first frame, and again after a change of settings.
    presenter: Option<Presenter>,
    display: Display,
    /// The time from one refresh of the monitor to the next.
    period: Duration,
    title: String,
    typing: bool,
}

struct Handler<'a> {
    app: &'a mut App,
    screen: Option<Screen>,
    wheel: Wheel,
    advanced: Instant,
    due: Instant,
    hidden: bool,
    failure: Option<Failure>,
}

impl Screen {
    fn open(event_loop: &ActiveEventLoop, app: &App) -> Result<Screen, Failure> {
        let attributes = Window::default_attributes()
            .with_title(app.title())
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_min_inner_size(LogicalSize::new(480, 300));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let (period, display) = (refresh_period(&window), Display::default());
        Ok(Screen {
            size: window.inner_size(),
            window,
            presenter: None,
            display,
            period,
            title: app.title(),
            typing: false,
        })
    }

    fn viewport(&self) -> Viewport {
        let size = self.size;
        Viewport { width: size.width, height: size.height, display_scale: self.window.scale_factor(), scale: None }
    }

    /// Brings the window in line with what the app wants of it.
    fn follow(&mut self, app: &mut App) {
        let (display, title, typing) = (app.display(), app.title(), app.is_typing());
        if display.fullscreen != self.display.fullscreen {
            self.window.set_fullscreen(display.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if (display.presenting, display.vsync) != (self.display.presenting, self.display.vsync) {
            self.presenter = None;
            self.window.request_redraw();
        }
        if title != self.title {
            self.window.set_title(&title);
        }
        // An input method would swallow the keys that a game is played with.
        if typing != self.typing {
            self.window.set_ime_allowed(typing);
        }
        (self.display, self.title, self.typing) = (display, title, typing);
    }

    fn draw(&mut self, app: &mut App) -> Result<(), Failure> {
        let viewport = self.viewport();
        let [Some(width), Some(height)] = [viewport.width, viewport.height].map(NonZeroU32::new) else { return Ok(()) };
        app.set_viewport(viewport);
        self.follow(app);
        let presenter = match &mut self.presenter {
            Some(presenter) => presenter,
            none => none.insert(Presenter::new(&self.window, self.display.presenting, self.display.vsync)?),
        };
        match presenter.present([width, height], |frame| app.draw(frame)) {
            Err(reason) if presenter.is_gpu() => {
                eprintln!("presenting in software: {reason}");
                self.presenter = None;
                self.presenter = Some(Presenter::new(&self.window, Presenting::Software, false)?);
                self.window.request_redraw();
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// A GPU that waits for the monitor sets the pace itself, and must not be made to miss a refresh.
    fn frame_period(&self) -> Duration {
        let waits = self.display.vsync && self.presenter.as_ref().is_some_and(Presenter::is_gpu);
        if waits { self.period * 3 / 4 } else { self.period }
    }
}

fn refresh_period(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 24_000).unwrap_or(60_000)
}

impl Handler<'_> {
    fn key(&mut self, event: &KeyEvent) {
        // A key that opens a menu must not also be typed into it.
        let was_typing = self.app.is_typing();
        if let Some(key) = keys::of_keyboard(event) {
            if let Some(letter) = keys::letter(event) {
                self.app.label_key(key, &letter);
            }
            self.app.input(keys::input(key, event.state));
        }
        if let Some(text) = event.text.as_ref().filter(|_| was_typing && event.state.is_pressed()) {
            self.app.input(Input::Typed(text.to_string()));
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, failure: Failure) {
        self.failure = Some(failure);
        event_loop.exit();
    }
}

impl ApplicationHandler for Handler<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            match Screen::open(event_loop, self.app) {
                Ok(screen) => self.screen = Some(screen),
                Err(failure) => self.fail(event_loop, failure),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::RedrawRequested => {
                if let Err(failure) = screen.draw(self.app) {
                    self.fail(event_loop, failure);
                }
                return;
            }
            WindowEvent::CloseRequested => self.app.ask_to_quit(),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                if let WindowEvent::Resized(size) = event {
                    screen.size = size;
                }
                self.app.set_viewport(screen.viewport());
                screen.window.request_redraw();
            }
            WindowEvent::Moved(_) => screen.period = refresh_period(&screen.window),
            WindowEvent::Occluded(hidden) => self.hidden = hidden,
            WindowEvent::Focused(false) => self.app.input(Input::FocusLost),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::Ime(Ime::Commit(text)) => self.app.input(Input::Typed(text)),
            WindowEvent::CursorMoved { position, .. } => {
                self.app.input(Input::PointerMoved([position.x, position.y].map(|side| side.floor() as i32)));
            }
            WindowEvent::CursorLeft { .. } => self.app.lose_pointer(),
            WindowEvent::MouseInput { button, state, .. } => {
                keys::of_mouse(button).into_iter().for_each(|key| self.app.input(keys::input(key, state)));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                for notch in self.wheel.turn(delta) {
                    self.app.input(Input::Pressed(notch));
                    self.app.input(Input::Released(notch));
                }
            }
            WindowEvent::DroppedFile(path) => self.app.install(&path),
            _ => return,
        }
        if let Some(screen) = &self.screen {
            self.due = self.due.min(self.advanced + screen.frame_period());
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(screen) = &mut self.screen else { return };
        let now = Instant::now();
        if now >= self.due {
            let hidden = self.hidden || screen.window.is_minimized() == Some(true) || screen.viewport().height == 0;
            self.app.set_hidden(hidden);
            let changed = self.app.advance(now - self.advanced);
            if changed && !hidden {
                screen.window.request_redraw();
            }
            screen.follow(self.app);
            let period = if changed && !hidden { screen.frame_period() } else { IDLE_PERIOD };
            (self.advanced, self.due) = (now, now + period);
        }
        if self.app.has_quit() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.due));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The GPU's surface must go before the connection to the display does.
        self.screen = None;
    }
}
