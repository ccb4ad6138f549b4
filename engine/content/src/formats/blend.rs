//! Laying one straight-alpha pixel over another, with Aseprite's rounding and blend modes.

/// The product of two shares of 255.
pub fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

pub fn over(below: [u8; 4], above: [u8; 4], opacity: u8) -> [u8; 4] {
    let alpha = times(above[3], opacity);
    if alpha == 0 {
        return below;
    }
    let total = i32::from(alpha) + i32::from(below[3]) - i32::from(times(below[3], alpha));
    let mix = |channel: usize| {
        let (from, to) = (i32::from(below[channel]), i32::from(above[channel]));
        (from + (to - from) * i32::from(alpha) / total) as u8
    };
    [mix(0), mix(1), mix(2), total as u8]
}

/// The colour that `above` takes over `below` in one of Aseprite's modes, by its number.
pub fn in_mode(mode: u16, below: [u8; 4], above: [u8; 4]) -> [u8; 4] {
    if mode == 0 {
        return above;
    }
    let [back, front] = [below, above].map(|pixel| [0, 1, 2].map(|channel| f32::from(pixel[channel]) / 255.0));
    let blended = match mode {
        12 => with_luminosity(with_saturation(front, saturation(back)), luminosity(back)),
        13 => with_luminosity(with_saturation(back, saturation(front)), luminosity(back)),
        14 => with_luminosity(front, luminosity(back)),
        15 => with_luminosity(back, luminosity(front)),
        _ => [0, 1, 2].map(|channel| separable(mode, back[channel], front[channel])),
    };
    let cover = f32::from(below[3]) / 255.0;
    let mix = |channel: usize| front[channel] + (blended[channel].clamp(0.0, 1.0) - front[channel]) * cover;
    let [red, green, blue] = [0, 1, 2].map(|channel| (mix(channel) * 255.0 + 0.5) as u8);
    [red, green, blue, above[3]]
}

fn separable(mode: u16, back: f32, front: f32) -> f32 {
    let screen = |a: f32, b: f32| a + b - a * b;
    let hard_light = |a: f32, b: f32| if b <= 0.5 { 2.0 * a * b } else { screen(a, 2.0 * b - 1.0) };
    let divide = |a: f32, b: f32| if a == 0.0 { 0.0 } else { (a / b).min(1.0) };
    match mode {
        1 => back * front,
        2 => screen(back, front),
        3 => hard_light(front, back),
        4 => back.min(front),
        5 => back.max(front),
        6 => divide(back, 1.0 - front),
        7 => 1.0 - divide(1.0 - back, front),
        8 => hard_light(back, front),
        9 if front <= 0.5 => back - (1.0 - 2.0 * front) * back * (1.0 - back),
        9 => {
            let lifted = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
            back + (2.0 * front - 1.0) * (lifted - back)
        }
        10 => (back - front).abs(),
        11 => back + front - 2.0 * back * front,
        16 => back + front,
        17 => back - front,
        18 => divide(back, front),
        _ => front,
    }
}

fn luminosity([red, green, blue]: [f32; 3]) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: [f32; 3]) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn saturation(color: [f32; 3]) -> f32 {
    let (least, most) = extremes(color);
    most - least
}

fn with_saturation(color: [f32; 3], wanted: f32) -> [f32; 3] {
    let (least, most) = extremes(color);
    color.map(|channel| if most > least { (channel - least) * wanted / (most - least) } else { 0.0 })
}

fn with_luminosity(color: [f32; 3], wanted: f32) -> [f32; 3] {
    let color = color.map(|channel| channel + wanted - luminosity(color));
    let (least, most) = extremes(color);
    let scale = match (least < 0.0, most > 1.0) {
        (true, _) => wanted / (wanted - least),
        (_, true) => (1.0 - wanted) / (most - wanted),
        _ => 1.0,
    };
    color.map(|channel| wanted + (channel - wanted) * scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modes_mix_with_what_is_below_as_far_as_it_is_opaque() {
        let (below, above) = ([200, 100, 0, 255], [128, 255, 128, 255]);
        assert_eq!(in_mode(1, below, above), [100, 100, 0, 255]);
        assert_eq!(in_mode(16, below, above), [255, 255, 128, 255]);
        assert_eq!(in_mode(1, [200, 100, 0, 0], above), above);
        assert_eq!(in_mode(14, [90, 90, 90, 255], [200, 200, 200, 255]), [90, 90, 90, 255]);
    }
}
