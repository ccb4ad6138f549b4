use tilewright_content::Content;

use super::*;

/// Entity 1, if it has a position, above a floor at y = 0.
struct Floor(Option<[f64; 2]>);

impl Stage for Floor {
    fn entity_position(&self, id: u64) -> Option<[f64; 2]> {
        self.0.filter(|_| id == 1)
    }

    fn world_size(&self) -> [Option<u32>; 2] {
        [Some(100), None]
    }

    fn stops_particles(&self, _: i32, y: i32) -> bool {
        y < 0
    }
}

#[test]
fn every_pixel_maps_to_the_cell_that_is_drawn_on_it() {
    let mut camera = Camera::default();
    for (zoom, target) in [(0.5, [0.3, -0.7]), (1.0, [1e9 + 0.37, 90.1]), (3.0, [-1e9 - 0.51, -1e9])] {
        camera.set_zoom(zoom).unwrap();
        let view = camera.viewport([333, 701], target, [None; 2], 1.0);
        for (x, y) in (0..333).map(|x| (x, 0)).chain((0..701).map(|y| (332, y))) {
            let [column, row] = view.to_world([x as f64, y as f64 + 0.99]).map(|along| along.floor() as i32);
            let [left, top] = view.cell_corner(column, row);
            let side = i64::from(view.cell_pixels);
            assert!((left..left + side).contains(&x) && (top..top + side).contains(&y));
            assert!(view.columns().contains(&column) && view.rows().contains(&row));
        }
    }
}

#[test]
fn art_is_scaled_by_whole_numbers_within_the_limits() {
    let mut camera = Camera::default();
    assert_eq!([1, 600, 720, 1080, 1440, 2160].map(|height| camera.cell_pixels(height)), [4, 32, 32, 48, 64, 96]);
    camera.step_zoom(-1);
    assert_eq!(camera.cell_pixels(1080), 16);
    camera.step_zoom(i32::MIN);
    assert_eq!(camera.cell_pixels(720), 8);
    camera.set_zoom_limits(3.0, 4.0).unwrap();
    assert_eq!(camera.cell_pixels(720), 48);
    assert!(camera.set_zoom(f64::NAN).is_err() && camera.set_zoom_limits(2.0, 1.0).is_err());
}

#[test]
fn the_camera_stays_inside_a_large_world_and_centres_a_small_one() {
    let view = Camera::default().viewport([1280, 720], [1.0, 1.0], [Some(100), Some(10)], 1.0);
    assert_eq!((view.left, view.top), (0, 520));
}

#[test]
fn a_smooth_camera_trails_catches_up_and_jumps_after_a_teleport() {
    let mut scene = Scene::default();
    scene.camera.follow(1, 0.1).unwrap();
    let mut lag_after = |x: f64, ticks: u32| {
        (0..ticks).for_each(|_| scene.tick(&Floor(Some([x, 0.0]))));
        (x * 32.0) as i64 - 640 - scene.camera.viewport([1280, 720], [x, 0.0], [None; 2], 1.0).left
    };
    assert_eq!([lag_after(0.0, 1), lag_after(1.0, 1), lag_after(1.0, 60), lag_after(500.0, 1)], [0, 27, 0, 0]);
    scene.tick(&Floor(None));
    assert_eq!(scene.camera.last_seen(), Some([500.0, 0.0]));
}

#[test]
fn overlays_go_with_their_time_or_their_entity() {
    let mut scene = Scene::default();
    scene.overlays.set("brief".into(), Overlay { seconds: Some(0.1), ..Overlay::default() }).unwrap();
    scene.overlays.set("held".into(), Overlay { entity: Some(1), ..Overlay::default() }).unwrap();
    (0..8).for_each(|_| scene.tick(&Floor(Some([0.0; 2]))));
    assert_eq!(scene.overlays.in_order().len(), 1);
    scene.tick(&Floor(None));
    assert!(scene.overlays.in_order().is_empty());
}

#[test]
fn overlays_are_bounded_but_can_still_be_replaced() {
    let mut overlays = Overlays::default();
    (0..MAX_OVERLAYS).for_each(|index| overlays.set(index.to_string(), Overlay::default()).unwrap());
    assert_eq!(
        overlays.set("more".into(), Overlay::default()).unwrap_err().to_string(),
        "there can be at most 4096 overlays"
    );
    assert_eq!(overlays.set("0".into(), Overlay::default()), Ok(()));
    assert!(overlays.set("0".into(), Overlay { x: f64::NAN, ..Overlay::default() }).is_err());
}

#[test]
fn particles_are_bounded_land_on_blocks_and_die() {
    let mut scene = Scene::default();
    let burst = Burst { count: 1000, seconds: 2.0, ..Burst::default() };
    (0..5).for_each(|_| scene.particles.burst(0.0, 1.0, &burst, &Content::default()).unwrap());
    (0..55).for_each(|_| scene.tick(&Floor(None)));
    assert_eq!(scene.particles.iter().filter(|particle| particle.position(1.0)[1] >= 0.0).count(), MAX_PARTICLES);
    (0..70).for_each(|_| scene.tick(&Floor(None)));
    assert_eq!(scene.particles.iter().len(), 0);
}

#[test]
fn the_pointer_at_an_edge_scrolls_to_the_end_of_the_world_and_straight_back() {
    let mut camera = Camera::default();
    camera.look_at(50.0, 0.0).unwrap();
    camera.scroll_at_edges(60.0).unwrap();
    for (pointer, ticks, centre) in [
        (Some([640.0, 360.0]), 5, [50.0, 0.0]),
        (Some([1279.0, 0.0]), 40, [80.0, 40.0]),
        (None, 5, [80.0, 40.0]),
        (Some([0.0, 360.0]), 1, [79.0, 40.0]),
    ] {
        camera.set_window([1280, 720], pointer);
        (0..ticks).for_each(|_| camera.tick(&Floor(None)));
        assert_eq!(camera.last_seen(), Some(centre));
    }
}
