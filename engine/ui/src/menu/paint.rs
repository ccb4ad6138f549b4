//! Placed nodes to a display list.

use tilewright_content::defs::{Align, Color, ElementType, Fit, Font};

use super::layout::Scale;
use super::menus::Menus;
use super::node::{Node, Picture, SkinSprites, Widget, ancestry};
use super::open::OpenMenu;
use super::theme;
use crate::text::{Face, Typesetter};
use crate::{DisplayList, Draw, Paint, Rect};

/// The most copies of a picture that one element repeats. Beyond that, it is stretched.
const MOST_TILES: i64 = 16_384;

#[derive(Clone, Copy, Default)]
struct State {
    hovered: bool,
    pressed: bool,
    focused: bool,
}

impl Menus {
    pub(super) fn paint(&mut self) -> DisplayList {
        let window = self.viewport.rect();
        let (hovered, keyboard) = (self.hovered_control().filter(|_| !self.navigating), self.keyboard_menu());
        let pointed = self.under_pointer().and_then(|(menu, node)| Some((menu, node?)));
        let scale = Scale(self.viewport.interface_scale() as f32);
        let typesetter = &mut self.typesetter;
        let mut painter = Painter { list: Vec::new(), typesetter, scale, clip: window, dimmed: false };
        let mut followers = Vec::new();
        for (layer, menu) in self.open.iter().enumerate() {
            if let Some(backdrop) = menu.def.backdrop.filter(|_| !menu.nodes.is_empty()) {
                (painter.clip, painter.dimmed) = (window, false);
                painter.fill(window, backdrop);
            }
            let held = self.pointer.held.as_ref().filter(|held| held.on.menu == menu.id()).map(|held| held.on.key);
            for (at, node) in menu.nodes.iter().enumerate() {
                let is_hovered = hovered == Some((layer, at));
                let shows_focus = self.navigating || node.is_input() || (node.wants_focus && hovered.is_none());
                let focused = shows_focus && keyboard == Some(layer) && menu.focus == Some(node.key);
                let state = State { hovered: is_hovered, pressed: is_hovered && held == Some(node.key), focused };
                if node.inherited.follows_pointer {
                    followers.push((menu, at));
                } else {
                    painter.node(menu, at, state, [0, 0]);
                }
            }
        }
        let mut is_carrying = false;
        if let Some(pointer) = self.pointer.position {
            let before = painter.list.len();
            followers.into_iter().for_each(|(menu, at)| painter.node(menu, at, State::default(), pointer));
            is_carrying = painter.list.len() > before;
        }
        let subject =
            if self.navigating { keyboard.and_then(|at| Some((at, self.open[at].focused()?))) } else { pointed };
        if let Some((menu, at)) = subject.map(|(menu, at)| (&self.open[menu], at)).filter(|_| !is_carrying) {
            let tooltip = ancestry(&menu.nodes, at).map(|at| &menu.nodes[at].tooltip).find(|text| !text.is_empty());
            let beside = self.pointer.position.filter(|_| !self.navigating).unwrap_or(menu.places[at].rect.center());
            (painter.clip, painter.scale, painter.dimmed) = (window, scale, false);
            tooltip.into_iter().for_each(|text| painter.tooltip(text, beside));
        }
        painter.list
    }
}

struct Painter<'a> {
    list: DisplayList,
    typesetter: &'a mut Typesetter,
    scale: Scale,
    clip: Rect,
    dimmed: bool,
}

impl Painter<'_> {
    fn node(&mut self, menu: &OpenMenu, at: usize, state: State, shift: [i32; 2]) {
        let (node, rect) = (&menu.nodes[at], menu.places[at].rect.moved(shift));
        (self.scale, self.clip, self.dimmed) = (menu.scale(), menu.places[at].clip, !node.inherited.enabled);
        if rect.intersect(self.clip).is_empty() {
            return;
        }
        self.surface(node, rect, state);
        let room = self.scale.inside(rect, node.placement.padding);
        match &node.widget {
            Widget::Container | Widget::Blank(_) | Widget::Image { picture: None, .. } => {}
            Widget::Scroll { .. } => {
                for (part, color) in menu.scrollbar(at).into_iter().flatten().zip([theme::WELL, theme::THUMB]) {
                    self.fill(part.moved(shift), color);
                }
            }
            Widget::Text { wrap, align } => self.paragraph(node, room, *wrap, *align),
            Widget::Image { picture: Some(picture), fit, tint } => self.image(picture, room, *fit, *tint),
            Widget::Bar { share, fill, picture, .. } => self.bar(room, *share, *fill, picture.as_ref()),
            Widget::Slot { picture, is_empty, count, wear } => {
                self.dimmed |= is_empty;
                self.stack(node, rect, picture.as_ref(), *count, *wear);
            }
            Widget::Minimap(area) => self.push(area.fitted(room), Color::WHITE, Paint::Minimap(*area)),
            Widget::Input { placeholder, .. } => self.input(menu, at, room, placeholder, state.focused),
        }
    }

    fn push(&mut self, rect: Rect, color: Color, paint: Paint) {
        if color.0[3] > 0 && !rect.intersect(self.clip).is_empty() {
            self.list.push(Draw { rect, clip: self.clip, color: self.shaded(color), paint });
        }
    }

    fn shaded(&self, color: Color) -> Color {
        if self.dimmed { theme::dimmed(color) } else { color }
    }

    fn fill(&mut self, rect: Rect, color: Color) {
        self.push(rect, color, Paint::Fill);
    }

    /// A line round the inside of a box, less its corners, which makes it look rounded.
    fn frame(&mut self, rect: Rect, color: Color) {
        let (dot, inner) = (self.scale.dot(), rect.inset(self.scale.dot()));
        for y in [rect.y, inner.bottom()] {
            self.fill(Rect { y, height: dot, ..inner }, color);
        }
        for x in [rect.x, inner.right()] {
            self.fill(Rect { x, width: dot, ..inner }, color);
        }
    }

    /// A box that is lit from above.
    fn raised(&mut self, rect: Rect, color: Color, edge: Color) {
        let (dot, inner) = (self.scale.dot(), rect.inset(self.scale.dot()));
        self.fill(inner, color);
        self.fill(Rect { height: dot, ..inner }, theme::mix(color, Color::WHITE, 0.18));
        self.fill(Rect { y: inner.bottom() - dot, height: dot, ..inner }, theme::mix(color, theme::EDGE, 0.4));
        self.frame(rect, edge);
    }

    fn surface(&mut self, node: &Node, rect: Rect, state: State) {
        let (background, outline) = (node.surface.background, node.surface.outline);
        let is_marked = node.selected || state.focused;
        let edge = |usual| if is_marked { theme::ACCENT } else { outline.unwrap_or(usual) };
        let inner = rect.inset(self.scale.dot());
        match (&node.surface.skin, node.kind) {
            (Some(skin), _) => {
                background.into_iter().for_each(|color| self.fill(rect, color));
                self.skin(node, skin, rect, state);
            }
            // A stack that is being carried has no slot round it.
            (None, ElementType::Slot) if node.inherited.follows_pointer => {}
            (None, ElementType::Button) => {
                let color = background.unwrap_or(theme::BUTTON);
                let color = match state {
                    State { pressed: true, .. } => theme::mix(color, theme::EDGE, 0.3),
                    State { hovered: true, .. } => theme::mix(color, Color::WHITE, 0.15),
                    _ => color,
                };
                self.raised(rect, color, edge(theme::EDGE));
            }
            (None, _) if node.surface.panel => self.raised(rect, background.unwrap_or(theme::PANEL), edge(theme::EDGE)),
            (None, ElementType::Slot | ElementType::Input | ElementType::Bar) => {
                self.fill(inner, background.unwrap_or(theme::WELL));
                self.frame(rect, edge(if node.kind == ElementType::Bar { theme::EDGE } else { theme::WELL_EDGE }));
                if state.hovered && !node.is_input() {
                    self.fill(inner, theme::HIGHLIGHT);
                }
            }
            (None, _) => {
                let is_framed = is_marked || outline.is_some();
                background.into_iter().for_each(|color| self.fill(if is_framed { inner } else { rect }, color));
                if state.hovered && node.takes_focus() {
                    self.fill(rect, theme::HIGHLIGHT);
                }
                if is_framed {
                    self.frame(rect, edge(theme::EDGE));
                }
            }
        }
    }

    fn skin(&mut self, node: &Node, skin: &SkinSprites, rect: Rect, state: State) {
        let is_lit = state.hovered || state.focused;
        let wanted = [
            (!node.inherited.enabled, &skin.disabled),
            (state.pressed, &skin.pressed),
            (node.selected, &skin.selected),
            (is_lit, &skin.hover),
            (true, &skin.sprite),
        ];
        match wanted.into_iter().find_map(|(applies, picture)| picture.as_ref().filter(|_| applies)) {
            Some(Picture::Sprite { id, size: [width, height], border }) => {
                let thirds = [height / 3, width / 3, height / 3, width / 3];
                let border = skin.border.map(|edges| edges.0.map(|side| side as u32)).or(*border).unwrap_or(thirds);
                let paint = Paint::NineSlice { sprite: id.clone(), border, scale: self.scale.dot() as u32 };
                let dimmed = self.dimmed;
                self.dimmed &= skin.disabled.is_none();
                self.push(rect, Color::WHITE, paint);
                self.dimmed = dimmed;
            }
            Some(swatch) => self.picture(swatch, rect, Color::WHITE),
            None => self.pieces(&skin.pieces, rect, if state.pressed { 2 } else { usize::from(is_lit) }),
        }
        let has_hover = skin.hover.is_some() || skin.pieces.len() >= 6;
        if state.hovered && !has_hover && !node.is_input() {
            self.fill(rect.inset(self.scale.dot()), theme::HIGHLIGHT);
        }
        if (node.selected && skin.selected.is_none()) || (state.focused && !has_hover) {
            self.frame(rect, theme::ACCENT);
        }
    }

    fn pieces(&mut self, pieces: &[Picture], rect: Rect, state: usize) {
        let Some([left, middle, right]) = pieces.as_chunks().0.iter().take(state + 1).next_back() else { return };
        let end = rect.height.min(rect.width / 2);
        self.picture(left, Rect { width: end, ..rect }, Color::WHITE);
        let between = Rect { x: rect.x + end, width: rect.width - 2 * end, ..rect };
        self.tile(middle, between, [rect.height; 2], Color::WHITE);
        self.picture(right, Rect { x: rect.right() - end, width: end, ..rect }, Color::WHITE);
    }

    fn picture(&mut self, picture: &Picture, rect: Rect, tint: Color) {
        match picture {
            Picture::Sprite { id, .. } => self.push(rect, tint, Paint::Sprite(id.clone())),
            Picture::Swatch(color) => self.raised(rect, *color, theme::mix(*color, theme::EDGE, 0.6)),
        }
    }

    fn clipped(&mut self, to: Rect, paint: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = outer.intersect(to);
        paint(self);
        self.clip = outer;
    }

    fn tile(&mut self, picture: &Picture, rect: Rect, size: [i32; 2], tint: Color) {
        let [width, height] = size.map(|side| side.max(1));
        if i64::from(rect.width / width + 1) * i64::from(rect.height / height + 1) > MOST_TILES {
            return self.picture(picture, rect, tint);
        }
        self.clipped(rect, |painter| {
            for y in (rect.y..rect.bottom()).step_by(height as usize) {
                for x in (rect.x..rect.right()).step_by(width as usize) {
                    painter.picture(picture, Rect::new(x, y, width, height), tint);
                }
            }
        });
    }

    fn image(&mut self, picture: &Picture, rect: Rect, fit: Fit, tint: Color) {
        let size = match picture {
            Picture::Sprite { size, .. } => size.map(|side| side as f32),
            Picture::Swatch(_) => [theme::ICON_SIZE; 2],
        };
        let (across, down) = (rect.width as f32 / size[0], rect.height as f32 / size[1]);
        let factor = match fit {
            Fit::Stretch => return self.picture(picture, rect, tint),
            Fit::Tile => return self.tile(picture, rect, size.map(|side| self.scale.pixels(side)), tint),
            Fit::Contain => across.min(down),
            Fit::Cover => across.max(down),
        };
        let [width, height] = size.map(|side| Scale(factor).pixels(side));
        let centred = Rect::new(rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width, height);
        self.clipped(rect, |painter| painter.picture(picture, centred, tint));
    }

    fn bar(&mut self, room: Rect, share: f32, fill: Color, picture: Option<&Picture>) {
        let filled = Rect { width: (room.width as f32 * share).ceil() as i32, ..room };
        match picture {
            Some(picture) => self.clipped(filled, |painter| painter.picture(picture, room, fill)),
            None => {
                self.fill(filled, fill);
                self.fill(Rect { height: self.scale.dot(), ..filled }, theme::mix(fill, Color::WHITE, 0.35));
            }
        }
    }

    fn stack(&mut self, node: &Node, rect: Rect, picture: Option<&Picture>, count: f64, wear: f32) {
        let (dot, icon_size) = (self.scale.dot(), self.scale.pixels(theme::ICON_SIZE).max(1));
        // Whole multiples of the icon's size keep its pixels square.
        let room = rect.width.min(rect.height) - 2 * dot;
        let side = if room >= icon_size { room / icon_size * icon_size } else { room };
        let icon = Rect::new(rect.x + (rect.width - side) / 2, rect.y + (rect.height - side) / 2, side, side);
        picture.into_iter().for_each(|picture| self.image(picture, icon, Fit::Contain, Color::WHITE));
        if wear > 0.0 {
            let track = Rect { y: icon.bottom() - dot, height: 2 * dot, ..icon };
            self.fill(track, theme::EDGE);
            let width = (track.width as f32 * (1.0 - wear)).ceil() as i32;
            self.fill(Rect { width, height: dot, ..track }, theme::mix(theme::FILL, theme::WORN, wear));
        }
        if count > 1.0 {
            let label = match count {
                ..1e4 => format!("{count:.0}"),
                ..1e6 => format!("{}k", (count / 1e3).floor()),
                _ => format!("{}M", (count / 1e6).floor().min(9999.0)),
            };
            let face = Face::new(Font::Bold, node.inherited.text_size * self.scale.0 * 0.85);
            let [x, y] = [
                rect.right() - 2 * dot - self.typesetter.width(face, &label),
                rect.bottom() - face.line_height() - dot,
            ];
            let reach = (dot + 1) / 2;
            for [right, down] in [[-reach, 0], [reach, 0], [0, -reach], [0, reach], [reach, reach]] {
                self.line(face, &label, [x + right, y + down], theme::EDGE, false);
            }
            self.line(face, &label, [x, y], node.inherited.color, false);
        }
    }

    fn line(&mut self, face: Face, line: &str, [x, y]: [i32; 2], color: Color, shadow: bool) {
        if y >= self.clip.bottom() || y + face.line_height() <= self.clip.y {
            return;
        }
        if shadow {
            let (drop, color) = ((face.line_height() / 16).max(1), self.shaded(theme::SHADOW));
            self.typesetter.draw(&mut self.list, face, line, [x + drop, y + drop], color, self.clip);
        }
        let color = self.shaded(color);
        self.typesetter.draw(&mut self.list, face, line, [x, y], color, self.clip);
    }

    fn paragraph(&mut self, node: &Node, room: Rect, wrap: bool, align: Align) {
        let face = self.scale.face(node);
        // Layout rounds boxes to whole pixels, which must not cost a line its last letter.
        let width = room.width + 1;
        let lines = self.typesetter.lines(face, &node.text, wrap.then_some(width));
        let top = room.y + (room.height - lines.len() as i32 * face.line_height()).max(0) / 2;
        for (row, line) in lines.into_iter().enumerate() {
            let line = self.typesetter.shortened(face, &node.text[line], width);
            let spare = room.width - self.typesetter.width(face, &line);
            let indent = match align {
                Align::Start | Align::Stretch => 0,
                Align::Center => spare / 2,
                Align::End => spare,
            };
            let at = [room.x + indent, top + row as i32 * face.line_height()];
            self.line(face, &line, at, node.inherited.color, node.inherited.shadow);
        }
    }

    fn input(&mut self, menu: &OpenMenu, at: usize, room: Rect, placeholder: &str, focused: bool) {
        let node = &menu.nodes[at];
        let Some(field) = menu.fields.get(&node.key) else { return };
        let face = self.scale.face(node);
        let [x, y] = [menu.text_start(at, self.typesetter), room.y + (room.height - face.line_height()) / 2];
        self.clipped(room, |painter| {
            if field.text.is_empty() {
                painter.line(face, placeholder, [x + painter.scale.dot(), y], theme::FAINT_TEXT, false);
            }
            painter.line(face, &field.text, [x, y], node.inherited.color, false);
            if focused {
                let caret = x + painter.typesetter.width(face, &field.text[..field.caret]);
                painter.fill(Rect::new(caret, y, painter.scale.dot(), face.line_height()), theme::ACCENT);
            }
        });
    }

    /// The first paragraph is the title, and the rest is fainter.
    fn tooltip(&mut self, text: &str, [x, y]: [i32; 2]) {
        let (scale, window, text) = (self.scale, self.clip, text.trim_end());
        let face = Face::new(Font::Regular, theme::TEXT_SIZE * scale.0);
        let (widest, padding, gap) = (Some(scale.pixels(theme::TOOLTIP_WIDTH)), scale.pixels(4.0), scale.pixels(8.0));
        let [width, height] = self.typesetter.measure(face, text, widest).map(|side| side + 2 * padding);
        let x = if x + gap + width > window.width { x - gap - width } else { x + gap };
        let y = if y + gap + height > window.height { y - gap - height } else { y + gap };
        let rect = Rect::new(x.max(0), y.max(0), width, height);
        self.fill(rect.inset(scale.dot()), theme::TOOLTIP);
        self.frame(rect, theme::THUMB);
        let title_end = text.find('\n').unwrap_or(text.len());
        for (row, line) in self.typesetter.lines(face, text, widest).into_iter().enumerate() {
            let color = theme::mix(theme::TEXT, theme::FAINT_TEXT, if line.start > title_end { 0.7 } else { 0.0 });
            let at = [rect.x + padding, rect.y + padding + row as i32 * face.line_height()];
            self.line(face, &text[line], at, color, false);
        }
    }
}
