//! The look of a menu that has no skin.

use tilewright_content::defs::Color;

const fn rgba(value: u32) -> Color {
    Color(value.to_be_bytes())
}

pub const TEXT: Color = rgba(0xeef1f6ff);
pub const FAINT_TEXT: Color = rgba(0x8b94a8ff);
pub const SHADOW: Color = rgba(0x080a12c0);
pub const ACCENT: Color = rgba(0xffd166ff);
pub const EDGE: Color = rgba(0x0b0e17ff);
pub const PANEL: Color = rgba(0x1d2335f0);
pub const BUTTON: Color = rgba(0x3d4a6cff);
pub const WELL: Color = rgba(0x10141fd8);
pub const WELL_EDGE: Color = rgba(0x3a4560ff);
pub const FILL: Color = rgba(0x6cc26aff);
pub const WORN: Color = rgba(0xe5534bff);
pub const THUMB: Color = rgba(0x7684a8ff);
pub const TOOLTIP: Color = rgba(0x10131ef8);
pub const HIGHLIGHT: Color = rgba(0xffffff24);
/// Stands for a sprite or an item that the data names but no pack defines.
pub const MISSING: Color = rgba(0xd957c8ff);

pub const TEXT_SIZE: f32 = 8.0;
pub const SLOT_SIZE: f32 = 22.0;
pub const MINIMAP_SIZE: f32 = 96.0;
pub const ICON_SIZE: f32 = 16.0;
pub const SCROLLBAR_WIDTH: f32 = 5.0;
pub const TOOLTIP_WIDTH: f32 = 180.0;

/// `from` moved towards `to` by a share from 0 to 1, keeping its opacity.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let channel = |at: usize| (f32::from(from.0[at]) * (1.0 - share) + f32::from(to.0[at]) * share).round() as u8;
    Color([channel(0), channel(1), channel(2), from.0[3]])
}

pub fn dimmed(Color([red, green, blue, alpha]): Color) -> Color {
    Color([red, green, blue, alpha / 2])
}
